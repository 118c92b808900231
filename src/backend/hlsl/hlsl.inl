/* Generated from shaders/ by tools/make-shaders. Do not edit. */
/* Sources: 7be40a8a6f5b2a81f117b1f447ae32b1 */
/* Glslang Version: 11:12.0.0 */
/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */

/* Each distinct declaration. */
static const char *const hlsl_pieces[] = {
"struct Record{float3 position;float size;float4 color;uint2 pose;float3 right;float3 up;float4 uv;"
"float3 tail_right;float4 tail_color;float4 details;float2 lives;uint seed;};\n",
"struct mote_packed_style{float3 point_scale;float geometry;float2 point_limits;float texture_key;"
"float flags;float2 grid;float2 inset;float brightness;float lit;float soft;float blend_frames;"
"float2 near_fade;float depth_bias;float depth_bias_share;float contour;float hole;float2 contour_slopes;"
"float4 alpha_bounds;float2 cell_texels;float last_level;float block_side;float2 page_corner;"
"float2 image_size;float2 page_texel;float2 shading;};\n",
"struct mote_packed_light{float3 position;float radius;float3 color;float unused;};\n",
"struct mote_view_uniforms{row_major float4x4 view_projection;float3 eye;float flags;float3 forward;"
"float viewport_height;float3 right;float samples;float3 up;float light_count;float3 pixel_right;"
"float min_depth;float3 pixel_up;float max_depth;float3 fog_color;float fog_type;float3 ambient;"
"float fog_start;float3 sun_color;float fog_end;float3 sun_direction;float fog_density;"
"float viewport_width;float time;float2 unused;mote_packed_light lights[16];};\n",
"struct mote_draw_uniforms{mote_packed_style style;float4 texture_keys[3];float2 particle_count;"
"float batch_style;float morph_count;float triangle_count;float first_triangle;float mesh_radius;"
"float sides;};\n",
"static const Record mote_constant0={0.0f.xxx,0.0f,0.0f.xxxx,uint2(0u,0u),0.0f.xxx,0.0f.xxx,float4(0.0f,"
"0.0f,1.0f,1.0f),0.0f.xxx,0.0f.xxxx,0.0f.xxxx,0.0f.xx,0u};\n",
"cbuffer mote_view_block : MOTE_REGISTER(b0,space1){mote_view_uniforms mote_view : packoffset(c0);};\n",
"cbuffer mote_draw_block : MOTE_REGISTER(b1,space1){mote_draw_uniforms mote_draw : packoffset(c0);};\n",
"Texture2D<uint4> mote_table : MOTE_REGISTER(t0,space0);\n",
"static float4 gl_Position;static int gl_VertexIndex;static uint in_style;static float4 in_position_size;"
"static float4 in_color;static uint2 in_pose;static float3 in_right;static float3 in_up;"
"static float4 in_uv;static float3 in_tail_right;static float4 in_tail_color;static int mote_flags;"
"static float2 mote_uv;static float4 mote_tint;static float4 in_details;static uint2 in_lives_seed;\n",
"struct SPIRV_Cross_Input{float4 in_position_size : TEXCOORD0;float4 in_color : TEXCOORD1;"
"uint in_style : TEXCOORD2;uint2 in_pose : TEXCOORD3;float3 in_right : TEXCOORD4;"
"float3 in_up : TEXCOORD5;float4 in_uv : TEXCOORD6;float3 in_tail_right : TEXCOORD7;"
"float4 in_tail_color : TEXCOORD8;float4 in_details : TEXCOORD9;uint2 in_lives_seed : TEXCOORD10;"
"uint gl_VertexIndex : SV_VertexID;};\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;"
"nointerpolation float4 mote_tint : TEXCOORD1;float2 mote_uv : TEXCOORD2;"
"float4 gl_Position : SV_Position;};\n",
"static Record record={0.0f.xxx,0.0f,0.0f.xxxx,uint2(0u,0u),0.0f.xxx,0.0f.xxx,0.0f.xxxx,0.0f.xxx,"
"0.0f.xxxx,0.0f.xxxx,0.0f.xx,0u};static mote_packed_style style={0.0f.xxx,0.0f,0.0f.xx,0.0f,0.0f,0.0f.xx,"
"0.0f.xx,0.0f,0.0f,0.0f,0.0f,0.0f.xx,0.0f,0.0f,0.0f,0.0f,0.0f.xx,0.0f.xxxx,0.0f.xx,0.0f,0.0f,0.0f.xx,"
"0.0f.xx,0.0f.xx,0.0f.xx};\n",
"void load_style(){int _0=0;if(mote_draw.batch_style < 0.0f){_0=int(in_style);}else{"
"_0=int(mote_draw.batch_style);}int index=_0;int2 at=int2((index & 127)* 10,index / 128);"
"float4 t0=asfloat(mote_table.Load(int3(at + int2(0,0),0)));"
"float4 t1=asfloat(mote_table.Load(int3(at + int2(1,0),0)));"
"float4 t2=asfloat(mote_table.Load(int3(at + int2(2,0),0)));"
"float4 t3=asfloat(mote_table.Load(int3(at + int2(3,0),0)));"
"float4 t4=asfloat(mote_table.Load(int3(at + int2(4,0),0)));"
"float4 t5=asfloat(mote_table.Load(int3(at + int2(5,0),0)));"
"float4 t6=asfloat(mote_table.Load(int3(at + int2(6,0),0)));"
"float4 t7=asfloat(mote_table.Load(int3(at + int2(7,0),0)));"
"float4 t8=asfloat(mote_table.Load(int3(at + int2(8,0),0)));"
"float4 t9=asfloat(mote_table.Load(int3(at + int2(9,0),0)));mote_packed_style _1={t0.xyz,t0.w,t1.xy,t1.z,"
"t1.w,t2.xy,t2.zw,t3.x,t3.y,t3.z,t3.w,t4.xy,t4.z,t4.w,t5.x,t5.y,t5.zw,t6,t7.xy,t7.z,t7.w,t8.xy,t8.zw,"
"t9.xy,t9.zw};style=_1;}\n",
"void pass_image(){}\n",
"bool load_record(){Record _0={in_position_size.xyz,in_position_size.w,in_color,in_pose,in_right,in_up,"
"in_uv,in_tail_right,in_tail_color,0.0f.xxxx,0.0f.xx,0u};record=_0;return true;}\n",
"float4 find_cell(uint number){float4 cell=float4(0.0f,0.0f,1.0f,1.0f);if((mote_flags & 4)!= 0){"
"uint columns=uint(style.grid.x);cell=float4(float2(float(number % columns),"
"float(number / columns))+ style.inset,1.0f.xx -(style.inset*2.0f))/ style.grid.xyxy;"
"float2 mirror=float2(float((record.pose.y >> uint(24))& 1u),float((record.pose.y >> uint(25))& 1u));"
"cell +=(float4(mirror,mirror*(-2.0f))* cell.zwzw);}float4 _0=0.0f.xxxx;if((mote_flags & 2048)!= 0){"
"_0=float4(cell.x,1.0f - cell.y,cell.z,-cell.w);}else{_0=cell;}return _0;}\n",
"float point_pixels(){float size=record.size;if(any(bool3(style.point_scale.x != 0.0f.xxx.x,"
"style.point_scale.y != 0.0f.xxx.y,style.point_scale.z != 0.0f.xxx.z))){float d=distance(record.position,"
"mote_view.eye);size *=(mote_view.viewport_height*rsqrt(max(dot(style.point_scale,float3(1.0f,d,d*d)),"
"1e-30f)));}return clamp(size,style.point_limits.x,style.point_limits.y);}\n",
"float2x3 find_axes(int geometry,float clip_w){if(geometry >= 2){return float2x3(float3(record.right),"
"float3(record.up));}float2x3 axes=float2x3(float3(mote_view.right),float3(mote_view.up))* record.size;"
"if(geometry != 0){axes=float2x3(float3(mote_view.pixel_right),"
"float3(mote_view.pixel_up))*(point_pixels()* clip_w);}if(!((mote_flags & 4)!= 0)){return axes;"
"}float angle=float(int(record.pose.x << uint(16))>> 16)* 9.58738e-05f;"
"return mul(float2x2(float2(cos(angle),sin(angle)),float2(-sin(angle),cos(angle))),axes);}\n",
"float2 trim_corner(float2 corner,float2x3 axes,float4 part,float2 mirror,float clip_w){"
"float3 w_row=float3(mote_view.view_projection[0].w,mote_view.view_projection[1].w,"
"mote_view.view_projection[2].w);bool parallel=all(bool3(w_row.x == 0.0f.xxx.x,w_row.y == 0.0f.xxx.y,"
"w_row.z == 0.0f.xxx.z));float2 sides=float2(length(axes[0]),length(axes[1]));"
"float2 span=part.zw - part.xy;float3 _0=0.0f.xxx;if(parallel){_0=cross(mote_view.pixel_right,"
"mote_view.pixel_up);}else{_0=record.position - mote_view.eye;}float3 ray=_0;float _1=0.0f;if(parallel){"
"_1=0.0f;}else{_1=0.5f*(sides.x + sides.y);}float radius=_1;float area=abs(dot(cross(axes[0],axes[1]),"
"ray))/ max(length(ray)+ radius,1e-30f);float pixel=max(length(mote_view.pixel_right),"
"length(mote_view.pixel_up))*(abs(clip_w)+ dot(abs(mul(axes,w_row)),0.5f.xx));"
"float2 across=(style.cell_texels*abs(span))* sides.yx;float2 blur=((2.0f*pixel)* max(across.x,"
"across.y)).xx / max(style.cell_texels*area,1e-20f.xx);float4 _2=1.0f.xxxx - style.alpha_bounds.zwxy;"
"bool4 _3=bool4(mirror.xyxy.x < 0.0f.xxxx.x,mirror.xyxy.y < 0.0f.xxxx.y,mirror.xyxy.z < 0.0f.xxxx.z,"
"mirror.xyxy.w < 0.0f.xxxx.w);float4 bounds=float4(_3.x ? _2.x : style.alpha_bounds.x,"
"_3.y ? _2.y : style.alpha_bounds.y,_3.z ? _2.z : style.alpha_bounds.z,"
"_3.w ? _2.w : style.alpha_bounds.w)+ float4(-blur,blur);float2 image=part.xy +(span*corner);"
"return corner +((clamp(image,bounds.xy,bounds.zw)- image)/(span + float2(bool2(span.x == 0.0f.xx.x,"
"span.y == 0.0f.xx.y))));}\n",
"bool place_vertex(){float2 corner=float2(float((gl_VertexIndex >> 1)& 1),float((~gl_VertexIndex)& 1));"
"int _0=0;if(false){_0=2;}else{_0=int(style.geometry);}int geometry=_0;float4 _1=0.0f.xxxx;"
"if(geometry >= 2){_1=record.uv;}else{_1=float4(0.0f,0.0f,1.0f,1.0f);}float4 part=_1;"
"float3 center=record.position;float4 clip=mul(float4(center,1.0f),mote_view.view_projection);"
"float4 cell=find_cell(record.pose.x >> uint(16));float2x3 axes=find_axes(geometry,clip.w);"
"if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,cell.zw,clip.w);"
"}float2 image=lerp(part.xy,part.zw,corner);float3 offset=mul(float2(corner.x - 0.5f,0.5f - corner.y),"
"axes);mote_uv=cell.xy +(cell.zw*image);float _2=0.0f;if((mote_flags & 1)!= 0){_2=0.0f;}else{"
"_2=record.color.w;}mote_tint=float4(record.color.xyz*record.color.w,_2);"
"gl_Position=clip + mul(float4(offset,0.0f),mote_view.view_projection);return true;}\n",
"void vert_main(){load_style();mote_flags=int(style.flags);pass_image();record=mote_constant0;"
"bool _0=load_record();bool loaded=_0;bool _1=place_vertex();bool placed=_1;bool _2=(!loaded)||(!placed);"
"bool _3=false;if(!_2){_3=(mote_flags & 256)!= 0;}else{_3=_2;}if(_3){gl_Position=float4(2.0f,2.0f,2.0f,"
"1.0f);}}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_style=stage_input.in_style;in_position_size=stage_input.in_position_size;"
"in_color=stage_input.in_color;in_pose=stage_input.in_pose;in_right=stage_input.in_right;"
"in_up=stage_input.in_up;in_uv=stage_input.in_uv;in_tail_right=stage_input.in_tail_right;"
"in_tail_color=stage_input.in_tail_color;in_details=stage_input.in_details;"
"in_lives_seed=stage_input.in_lives_seed;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_flags=mote_flags;stage_output.mote_uv=mote_uv;"
"stage_output.mote_tint=mote_tint;return stage_output;}\n",
"cbuffer mote_view_block : MOTE_REGISTER(b0,space3){mote_view_uniforms mote_view : packoffset(c0);};\n",
"cbuffer mote_draw_block : MOTE_REGISTER(b1,space3){mote_draw_uniforms mote_draw : packoffset(c0);};\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);\n",
"static int mote_flags;static float2 mote_uv;static float4 mote_tint;static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;"
"nointerpolation float4 mote_tint : TEXCOORD1;float2 mote_uv : TEXCOORD2;"
"float4 gl_FragCoord : SV_Position;};\n",
"struct SPIRV_Cross_Output{float4 mote_result : SV_Target0;};\n",
"float4 mote_premultiplied(float4 texel){bool straight=(mote_flags & 512)!= 0;float _0=0.0f;if(straight){"
"_0=texel.w;}else{_0=1.0f;}return float4(texel.xyz*_0,texel.w);}\n",
"float4 mote_texel_near(float2 at,float2 inside){"
"return mote_premultiplied(mote_image0.Sample(_mote_image0_sampler,at));}\n",
"float4 mote_texel(float2 at){return mote_texel_near(at,at);}\n",
"float4 mote_find_color(){return mote_texel(mote_uv)* mote_tint;}\n",
"void frag_main(){float4 color=mote_find_color();mote_result=color;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){mote_flags=stage_input.mote_flags;"
"mote_uv=stage_input.mote_uv;mote_tint=stage_input.mote_tint;frag_main();SPIRV_Cross_Output stage_output;"
"stage_output.mote_result=mote_result;return stage_output;}\n",
"static float4 gl_Position;static int gl_VertexIndex;static uint in_style;static float4 in_position_size;"
"static float4 in_color;static uint2 in_pose;static float3 in_right;static float3 in_up;"
"static float4 in_uv;static float3 in_tail_right;static float4 in_tail_color;static int mote_flags;"
"static float3 mote_grid;static float4 mote_rect;static float4 mote_page;static float2 mote_uv;"
"static float4 mote_tint;static float4 in_details;static uint2 in_lives_seed;\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;"
"nointerpolation float4 mote_tint : TEXCOORD1;float2 mote_uv : TEXCOORD2;"
"nointerpolation float3 mote_grid : TEXCOORD9;nointerpolation float4 mote_rect : TEXCOORD10;"
"nointerpolation float4 mote_page : TEXCOORD11;float4 gl_Position : SV_Position;};\n",
"float mote_find_slot(float key){float slot=-1.0f;for(int i=0;i < 1;i++){float4 _0=key.xxxx;"
"slot += dot(float4(bool4(mote_draw.texture_keys[i].x == _0.x,mote_draw.texture_keys[i].y == _0.y,"
"mote_draw.texture_keys[i].z == _0.z,mote_draw.texture_keys[i].w == _0.w)),float4(1.0f,2.0f,3.0f,"
"4.0f)+ float(4*i).xxxx);}return slot;}\n",
"void pass_image(){mote_grid=float3(style.grid,style.last_level);mote_rect=float4(style.page_corner,"
"style.image_size);mote_page=float4(style.page_texel,style.block_side,mote_find_slot(style.texture_key));"
"}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_style=stage_input.in_style;in_position_size=stage_input.in_position_size;"
"in_color=stage_input.in_color;in_pose=stage_input.in_pose;in_right=stage_input.in_right;"
"in_up=stage_input.in_up;in_uv=stage_input.in_uv;in_tail_right=stage_input.in_tail_right;"
"in_tail_color=stage_input.in_tail_color;in_details=stage_input.in_details;"
"in_lives_seed=stage_input.in_lives_seed;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_flags=mote_flags;"
"stage_output.mote_grid=mote_grid;stage_output.mote_rect=mote_rect;stage_output.mote_page=mote_page;"
"stage_output.mote_uv=mote_uv;stage_output.mote_tint=mote_tint;return stage_output;}\n",
"struct mote_source{int flags;float3 grid;float4 rect;float4 page;};\n",
"static int mote_flags;static float3 mote_grid;static float4 mote_rect;static float4 mote_page;"
"static float2 mote_uv;static float4 mote_tint;static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;"
"nointerpolation float4 mote_tint : TEXCOORD1;float2 mote_uv : TEXCOORD2;"
"nointerpolation float3 mote_grid : TEXCOORD9;nointerpolation float4 mote_rect : TEXCOORD10;"
"nointerpolation float4 mote_page : TEXCOORD11;float4 gl_FragCoord : SV_Position;};\n",
"mote_source mote_own_source(){mote_source _0={mote_flags,mote_grid,mote_rect,mote_page};return _0;}\n",
"int2 mote_image_size(mote_source source){int2 size=int2(source.rect.zw);return size;}\n",
"float mote_find_lod(float2 dx,float2 dy,float2 size){float2 x=dx*size;float2 y=dy*size;"
"return 0.5f*log2(max(max(dot(x,x),dot(y,y)),1.0f));}\n",
"float2 mote_level_corner(mote_source source,float level){"
"float2 blocks=ceil((source.rect.zw / source.page.z.xx)- 0.125f.xx);"
"float down=((blocks.y - float(int(blocks.y)>> max((int(level)- 1),0)))+ level)- 1.0f;float2 _0=0.0f.xx;"
"if(level > 0.0f){_0=float2(blocks.x,down)* source.page.z;}else{_0=0.0f.xx;}return source.rect.xy + _0;}\n",
"float4 mote_read_level(mote_source source,float2 at,float level){float4 texel=1.0f.xxxx;"
"[branch] if(source.page.w == 0.0f){texel=mote_image0.SampleLevel(_mote_image0_sampler,at,level);"
"}return texel;}\n",
"float4 mote_read_texels(mote_source source,float2 texels,float2 side,float level){"
"float2 uv=texels / side;bool _0=false;if(true){_0=(source.flags & 16384)!= 0;}else{_0=true;"
"}bool paged=_0;if(paged){uv=(mote_level_corner(source,level)+ texels)* source.page.xy;"
"}return mote_read_level(source,uv,paged ? 0.0f : level);}\n",
"float4 mote_sample_levels(mote_source source,float2 at,float2 inside,float2 dx,float2 dy){"
"int2 size=mote_image_size(source);float2 grid=source.grid.xy;float last=source.grid.z;"
"float lod=min(mote_find_lod(dx,dy,float2(size)),last);bool _0=false;if(true){"
"_0=!((source.flags & 16448)!= 0);}else{_0=true;}bool whole=_0;float _1=0.0f;if(whole){_1=lod;}else{"
"_1=floor(lod);}float first=_1;int count=(first < lod)? 2 : 1;float4 sum=0.0f.xxxx;float2 _2=0.0f.xx;"
"[loop] for(int i=0;i < count;i++){float level=first + float(i);float weight=1.0f - abs(lod - level);"
"float2 side=float2(max((size >> int(level).xx),int2(1,1)));float2 wanted=at*side;"
"float4 edges=float4(0.0f,0.0f,side);if(whole){_2=wanted;}else{_2=min(max(wanted,edges.xy + 0.5f.xx),"
"edges.zw - 0.5f.xx);}float2 texels=_2;sum +=(mote_read_texels(source,texels,side,level)* weight);"
"}return sum;}\n",
"float4 mote_texel_near(float2 at,float2 inside){float2 dx=ddx(at);float2 dy=ddy(at);"
"mote_source source=mote_own_source();return mote_premultiplied(mote_sample_levels(source,at,inside,dx,"
"dy));}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){mote_flags=stage_input.mote_flags;"
"mote_grid=stage_input.mote_grid;mote_rect=stage_input.mote_rect;mote_page=stage_input.mote_page;"
"mote_uv=stage_input.mote_uv;mote_tint=stage_input.mote_tint;frag_main();SPIRV_Cross_Output stage_output;"
"stage_output.mote_result=mote_result;return stage_output;}\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);"
"Texture2D<float4> mote_image1 : MOTE_REGISTER(t2,space2);"
"SamplerState _mote_image1_sampler : MOTE_REGISTER(s2,space2);"
"Texture2D<float4> mote_image2 : MOTE_REGISTER(t3,space2);"
"SamplerState _mote_image2_sampler : MOTE_REGISTER(s3,space2);"
"Texture2D<float4> mote_image3 : MOTE_REGISTER(t4,space2);"
"SamplerState _mote_image3_sampler : MOTE_REGISTER(s4,space2);\n",
"float4 mote_read_level(mote_source source,float2 at,float level){float4 texel=1.0f.xxxx;"
"[branch] if(source.page.w == 0.0f){texel=mote_image0.SampleLevel(_mote_image0_sampler,at,level);"
"}[branch] if(source.page.w == 1.0f){texel=mote_image1.SampleLevel(_mote_image1_sampler,at,level);"
"}[branch] if(source.page.w == 2.0f){texel=mote_image2.SampleLevel(_mote_image2_sampler,at,level);"
"}[branch] if(source.page.w == 3.0f){texel=mote_image3.SampleLevel(_mote_image3_sampler,at,level);"
"}return texel;}\n",
"float mote_find_slot(float key){float slot=-1.0f;for(int i=0;i < 3;i++){float4 _0=key.xxxx;"
"slot += dot(float4(bool4(mote_draw.texture_keys[i].x == _0.x,mote_draw.texture_keys[i].y == _0.y,"
"mote_draw.texture_keys[i].z == _0.z,mote_draw.texture_keys[i].w == _0.w)),float4(1.0f,2.0f,3.0f,"
"4.0f)+ float(4*i).xxxx);}return slot;}\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);"
"Texture2D<float4> mote_image1 : MOTE_REGISTER(t2,space2);"
"SamplerState _mote_image1_sampler : MOTE_REGISTER(s2,space2);"
"Texture2D<float4> mote_image2 : MOTE_REGISTER(t3,space2);"
"SamplerState _mote_image2_sampler : MOTE_REGISTER(s3,space2);"
"Texture2D<float4> mote_image3 : MOTE_REGISTER(t4,space2);"
"SamplerState _mote_image3_sampler : MOTE_REGISTER(s4,space2);"
"Texture2D<float4> mote_image4 : MOTE_REGISTER(t5,space2);"
"SamplerState _mote_image4_sampler : MOTE_REGISTER(s5,space2);"
"Texture2D<float4> mote_image5 : MOTE_REGISTER(t6,space2);"
"SamplerState _mote_image5_sampler : MOTE_REGISTER(s6,space2);"
"Texture2D<float4> mote_image6 : MOTE_REGISTER(t7,space2);"
"SamplerState _mote_image6_sampler : MOTE_REGISTER(s7,space2);"
"Texture2D<float4> mote_image7 : MOTE_REGISTER(t8,space2);"
"SamplerState _mote_image7_sampler : MOTE_REGISTER(s8,space2);"
"Texture2D<float4> mote_image8 : MOTE_REGISTER(t9,space2);"
"SamplerState _mote_image8_sampler : MOTE_REGISTER(s9,space2);"
"Texture2D<float4> mote_image9 : MOTE_REGISTER(t10,space2);"
"SamplerState _mote_image9_sampler : MOTE_REGISTER(s10,space2);"
"Texture2D<float4> mote_image10 : MOTE_REGISTER(t11,space2);"
"SamplerState _mote_image10_sampler : MOTE_REGISTER(s11,space2);"
"Texture2D<float4> mote_image11 : MOTE_REGISTER(t12,space2);"
"SamplerState _mote_image11_sampler : MOTE_REGISTER(s12,space2);\n",
"float4 mote_read_host(mote_source source,float2 at,float2 dx,float2 dy){float4 texel=1.0f.xxxx;"
"[branch] if(source.page.w == 0.0f){texel=mote_image0.SampleGrad(_mote_image0_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 1.0f){texel=mote_image1.SampleGrad(_mote_image1_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 2.0f){texel=mote_image2.SampleGrad(_mote_image2_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 3.0f){texel=mote_image3.SampleGrad(_mote_image3_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 4.0f){texel=mote_image4.SampleGrad(_mote_image4_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 5.0f){texel=mote_image5.SampleGrad(_mote_image5_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 6.0f){texel=mote_image6.SampleGrad(_mote_image6_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 7.0f){texel=mote_image7.SampleGrad(_mote_image7_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 8.0f){texel=mote_image8.SampleGrad(_mote_image8_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 9.0f){texel=mote_image9.SampleGrad(_mote_image9_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 10.0f){texel=mote_image10.SampleGrad(_mote_image10_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 11.0f){texel=mote_image11.SampleGrad(_mote_image11_sampler,at,dx,dy);"
"}return texel;}\n",
"float4 mote_read_level(mote_source source,float2 at,float level){float4 texel=1.0f.xxxx;"
"[branch] if(source.page.w == 0.0f){texel=mote_image0.SampleLevel(_mote_image0_sampler,at,level);"
"}[branch] if(source.page.w == 1.0f){texel=mote_image1.SampleLevel(_mote_image1_sampler,at,level);"
"}[branch] if(source.page.w == 2.0f){texel=mote_image2.SampleLevel(_mote_image2_sampler,at,level);"
"}[branch] if(source.page.w == 3.0f){texel=mote_image3.SampleLevel(_mote_image3_sampler,at,level);"
"}[branch] if(source.page.w == 4.0f){texel=mote_image4.SampleLevel(_mote_image4_sampler,at,level);"
"}[branch] if(source.page.w == 5.0f){texel=mote_image5.SampleLevel(_mote_image5_sampler,at,level);"
"}[branch] if(source.page.w == 6.0f){texel=mote_image6.SampleLevel(_mote_image6_sampler,at,level);"
"}[branch] if(source.page.w == 7.0f){texel=mote_image7.SampleLevel(_mote_image7_sampler,at,level);"
"}[branch] if(source.page.w == 8.0f){texel=mote_image8.SampleLevel(_mote_image8_sampler,at,level);"
"}[branch] if(source.page.w == 9.0f){texel=mote_image9.SampleLevel(_mote_image9_sampler,at,level);"
"}[branch] if(source.page.w == 10.0f){texel=mote_image10.SampleLevel(_mote_image10_sampler,at,level);"
"}[branch] if(source.page.w == 11.0f){texel=mote_image11.SampleLevel(_mote_image11_sampler,at,level);"
"}return texel;}\n",
"float4 mote_texel_near(float2 at,float2 inside){float2 dx=ddx(at);float2 dy=ddy(at);"
"mote_source source=mote_own_source();if((mote_flags & 8192)!= 0){"
"return mote_premultiplied(mote_read_host(source,at,dx,dy));"
"}return mote_premultiplied(mote_sample_levels(source,at,inside,dx,dy));}\n",
"static float4 gl_Position;static int gl_VertexIndex;static uint in_style;static float4 in_position_size;"
"static float4 in_color;static uint2 in_pose;static float3 in_right;static float3 in_up;"
"static float4 in_uv;static float3 in_tail_right;static float4 in_tail_color;static int mote_flags;"
"static float4 in_details;static uint2 in_lives_seed;static float4 mote_cell;static float4 mote_extra;"
"static float4 mote_next;static float4 mote_contour;static float4 mote_particle;static float4 mote_tint;"
"static float3 mote_position;static float3 mote_grid;static float3 mote_image;\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float4 mote_next : TEXCOORD7;"
"nointerpolation float4 mote_contour : TEXCOORD8;nointerpolation float3 mote_grid : TEXCOORD9;"
"nointerpolation float4 mote_particle : TEXCOORD14;float4 gl_Position : SV_Position;};\n",
"void pass_image(){mote_grid=float3(style.grid,style.last_level);}\n",
"bool load_record(){Record _0={in_position_size.xyz,in_position_size.w,in_color,in_pose,in_right,in_up,"
"in_uv,in_tail_right,in_tail_color,0.0f.xxxx,0.0f.xx,0u};record=_0;if((mote_flags & 32768)!= 0){"
"record.details=in_details;record.lives=float2(float(in_lives_seed.x & 65535u),"
"float(in_lives_seed.x >> uint(16)))/ 65535.0f.xx;record.seed=in_lives_seed.y;}return true;}\n",
"float3 mote_normalize(float3 v){return v*rsqrt(max(dot(v,v),1e-30f));}\n",
"float3 mote_toward_eye(float3 position){float3 _0=0.0f.xxx;if((int(mote_view.flags)& 1)!= 0){"
"_0=-mote_view.forward;}else{_0=mote_view.eye - position;}return _0;}\n",
"float3 normal_at(float2x3 axes,float3 offset){float3 front=mote_normalize(cross(axes[0],axes[1]));"
"if(dot(front,mote_toward_eye(record.position))< 0.0f){front=-front;"
"}float3 outward=offset*(2.0f / max(length(axes[0] + axes[1]),1e-30f));float3 _0=0.0f.xxx;"
"if((mote_flags & 8)!= 0){_0=(front + outward)* 0.70710677f;}else{_0=front;}return _0;}\n",
"float mote_depth_of(float3 position){return dot(position - mote_view.eye,mote_view.forward);}\n",
"void pass_particle(float4 cell,bool at_tail,float3 center,float radius){mote_cell=cell;"
"float2 _0=0.0f.xx;if(at_tail){_0=float2(record.lives.y,record.details.w);}else{_0=float2(record.lives.x,"
"record.details.z);}mote_extra=float4(1.0f,_0,0.0f);"
"float next_weight=(style.blend_frames*float((record.pose.y >> uint(16))& 255u))/ 255.0f;"
"mote_next=float4(find_cell(record.pose.y & 65535u).xy - cell.xy,next_weight,style.soft);"
"mote_contour=float4(style.contour,style.hole,style.contour_slopes);"
"mote_particle=float4(record.details.xy,float2(float(record.seed & 65535u),"
"float(record.seed >> uint(16)))/ 65536.0f.xx);}\n",
"float3 mote_from_srgb(float3 color){return lerp(color / 12.92f.xxx,pow((color + 0.055f.xxx)/ 1.055f.xxx,"
"2.4f.xxx),step(0.04045f.xxx,color));}\n",
"float3 mote_distant_light(float3 normal){"
"return mote_view.ambient +(mote_view.sun_color*(0.5f -(0.5f*dot(normal,mote_view.sun_direction))));}\n",
"float3 vertex_light(float3 normal){float lit=style.lit;if(lit <= 0.0f){return 1.0f.xxx;"
"}float3 _0=0.0f.xxx;if((mote_flags & 32)!= 0){_0=-mote_view.forward;}else{_0=normal;"
"}return lerp(1.0f.xxx,mote_distant_light(_0),lit.xxx);}\n",
"float fog_transmittance(float3 position,float depth){float _0=0.0f;if((int(mote_view.flags)& 8)!= 0){"
"_0=depth;}else{_0=distance(position,mote_view.eye);}float away=_0;"
"float inside=max(away - mote_view.fog_start,0.0f);float thickness=inside*mote_view.fog_density;"
"int type=int(mote_view.fog_type);if(type == 1){"
"return max(1.0f -(inside /(mote_view.fog_end - mote_view.fog_start)),0.0f);}float _1=0.0f;if(type == 2){"
"_1=-thickness;}else{_1=(-thickness)* thickness;}return exp(_1);}\n",
"float4 shade_vertex(float3 center,float3 offset,float3 normal,float4 straight){"
"float3 position=center + offset;float4 color=straight;float depth=mote_depth_of(position);"
"float shown=1.0f;if((int(mote_view.flags)& 4)!= 0){float3 _0=mote_from_srgb(color.xyz);color.x=_0.x;"
"color.y=_0.y;color.z=_0.z;}if(style.near_fade.y > 0.0f){"
"color.w *= clamp((depth - style.near_fade.x)/ max(style.near_fade.y - style.near_fade.x,1e-06f),0.0f,"
"1.0f);}float4 _1=color;float3 _2=_1.xyz*vertex_light(normal);color.x=_2.x;color.y=_2.y;color.z=_2.z;"
"if((mote_flags & 16)!= 0){shown=fog_transmittance(position,depth);}if((mote_flags & 2)!= 0){"
"color.w *= shown;shown=1.0f;}mote_tint=float4(color.xyz*((color.w*style.brightness)* shown),color.w);"
"float bias=style.depth_bias +(style.depth_bias_share*abs(depth));"
"bool perspective=!((int(mote_view.flags)& 1)!= 0);float _3=0.0f;if(depth > 0.0f){_3=min(bias / depth,"
"0.5f);}else{_3=0.0f;}float share=_3;"
"float3 biased=offset +(mote_toward_eye(position)*(perspective ? share : bias));"
"mote_position=center + biased;float _4=0.0f;if(perspective){_4=share*depth;}else{_4=bias;"
"}float2 _5=float2(shown,_4);mote_extra.x=_5.x;mote_extra.w=_5.y;float4 clip=mul(float4(center,1.0f),"
"mote_view.view_projection)+ mul(float4(biased,0.0f),mote_view.view_projection);float4 _6=0.0f.xxxx;"
"if((style.depth_bias != 0.0f)&& perspective){_6=clip /(1.0f - share).xxxx;}else{_6=clip;}return _6;}\n",
"bool place_vertex(){float2 corner=float2(float((gl_VertexIndex >> 1)& 1),float((~gl_VertexIndex)& 1));"
"int _0=0;if(false){_0=2;}else{_0=int(style.geometry);}int geometry=_0;float4 _1=0.0f.xxxx;"
"if(geometry >= 2){_1=record.uv;}else{_1=float4(0.0f,0.0f,1.0f,1.0f);}float4 part=_1;"
"float3 center=record.position;float4 clip=mul(float4(center,1.0f),mote_view.view_projection);"
"float4 cell=find_cell(record.pose.x >> uint(16));float2x3 axes=find_axes(geometry,clip.w);"
"if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,cell.zw,clip.w);"
"}float2 image=lerp(part.xy,part.zw,corner);float3 offset=mul(float2(corner.x - 0.5f,0.5f - corner.y),"
"axes);float4 color=record.color;float width=1.0f;bool at_tail=false;bool shown=true;"
"float3 normal=0.0f.xxx;float radius=0.0f;if(geometry == 3){at_tail=corner.y > 0.5f;float3 _2=0.0f.xxx;"
"if(at_tail){_2=record.tail_right;}else{_2=record.right;}float3 right=_2;"
"float3 along=record.position - record.up;float3 _3=0.0f.xxx;if(at_tail){_3=record.up;}else{_3=center;"
"}center=_3;float4 _4=0.0f.xxxx;if(at_tail){_4=record.tail_color;}else{_4=color;}color=_4;"
"offset=right*(corner.x - 0.5f);width=length(right);normal=mote_normalize(cross(right,along));"
"radius=length(along)+(0.5f*max(length(record.right),length(record.tail_right)));}else{"
"normal=normal_at(axes,offset);radius=0.5f*(length(axes[0])+ length(axes[1]));"
"float farthest=mote_depth_of(center)+ dot(abs(mul(axes,mote_view.forward)),0.5f.xx);"
"bool _5=style.near_fade.y <= 0.0f;bool _6=false;if(!_5){_6=farthest >= style.near_fade.x;}else{_6=_5;"
"}shown=_6;}mote_image=float3(image.x*width,image.y,width);float3 _7=record.position;pass_particle(cell,"
"at_tail,_7,radius);float4 _8=shade_vertex(center,offset,normal,color);gl_Position=_8;return shown;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_style=stage_input.in_style;in_position_size=stage_input.in_position_size;"
"in_color=stage_input.in_color;in_pose=stage_input.in_pose;in_right=stage_input.in_right;"
"in_up=stage_input.in_up;in_uv=stage_input.in_uv;in_tail_right=stage_input.in_tail_right;"
"in_tail_color=stage_input.in_tail_color;in_details=stage_input.in_details;"
"in_lives_seed=stage_input.in_lives_seed;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_flags=mote_flags;"
"stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;stage_output.mote_next=mote_next;"
"stage_output.mote_contour=mote_contour;stage_output.mote_particle=mote_particle;"
"stage_output.mote_tint=mote_tint;stage_output.mote_position=mote_position;"
"stage_output.mote_grid=mote_grid;stage_output.mote_image=mote_image;return stage_output;}\n",
"struct MoteFragment{float4 texel;float4 color;float2 uv;float2 quad;float3 position;float depth;"
"float gap;float time;float age;float life;float seed;float value;};\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);"
"Texture2D<float4> mote_scene_depth : MOTE_REGISTER(t0,space2);"
"SamplerState _mote_scene_depth_sampler : MOTE_REGISTER(s0,space2);\n",
"static float4 gl_FragCoord;static int mote_flags;static float3 mote_grid;static float4 mote_contour;"
"static float4 mote_tint;static float4 mote_next;static float3 mote_position;static float3 mote_image;"
"static float4 mote_cell;static float4 mote_extra;static float4 mote_particle;static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float4 mote_next : TEXCOORD7;"
"nointerpolation float4 mote_contour : TEXCOORD8;nointerpolation float3 mote_grid : TEXCOORD9;"
"nointerpolation float4 mote_particle : TEXCOORD14;float4 gl_FragCoord : SV_Position;};\n",
"uint2 spvTextureSize(Texture2D<float4> Tex,uint Level,out uint Param){uint2 ret;Tex.GetDimensions(Level,"
"ret.x,ret.y,Param);return ret;}\n",
"float2 mote_depth_range(){return float2(mote_view.min_depth,mote_view.max_depth);}\n",
"float3 mote_ray(float depth){float3 _0=0.0f.xxx;if((int(mote_view.flags)& 1)!= 0){_0=mote_view.forward;"
"}else{_0=(mote_position - mote_view.eye)/ depth.xxx;}return _0;}\n",
"float mote_gap(float depth){if(!((int(mote_view.flags)& 16)!= 0)){return 1e+30f;"
"}float scene=mote_scene_depth.Load(int3(int2(gl_FragCoord.xy),0)).x;if((int(mote_view.flags)& 64)!= 0){"
"return scene - depth;}float2 range=mote_depth_range();scene=(scene - range.x)/(range.y - range.x);"
"if(!((int(mote_view.flags)& 32)!= 0)){scene=(2.0f*scene)- 1.0f;}float2 from=mul(float4(mote_position,"
"1.0f),mote_view.view_projection).zw;float2 along=mul(float4(mote_ray(depth),0.0f),"
"mote_view.view_projection).zw;float farther=((int(mote_view.flags)& 2)!= 0)?(-1.0f): 1.0f;"
"return(farther*((scene*from.y)- from.x))/ max(farther*(along.x -(scene*along.y)),1e-20f);}\n",
"float4 mote_lit_tint(float depth){float4 tint=mote_tint;return tint;}\n",
"mote_source mote_own_source(){mote_source _0={mote_flags,mote_grid,0.0f.xxxx,0.0f.xxxx};return _0;}\n",
"float4 mote_premultiplied(float4 texel){bool straight=(mote_flags & 512)!= 0;"
"bool _0=(int(mote_view.flags)& 4)!= 0;bool _1=false;if(_0){_1=!((mote_flags & 4096)!= 0);}else{_1=_0;"
"}if(_1){float3 _2=0.0f.xxx;if(straight){_2=texel.xyz;}else{_2=texel.xyz / max(texel.w,1e-06f).xxx;"
"}return float4(mote_from_srgb(_2)* texel.w,texel.w);}float _3=0.0f;if(straight){_3=texel.w;}else{"
"_3=1.0f;}return float4(texel.xyz*_3,texel.w);}\n",
"int2 mote_image_size(mote_source source){uint _0_dummy_parameter;return int2(spvTextureSize(mote_image0,"
"uint(0),_0_dummy_parameter));}\n",
"float mote_last_host_level(int2 size,int2 cells){int2 sides=size / cells;int _0=0;if(cells.x > 1){"
"_0=sides.x;}else{_0=0;}int _1=0;if(cells.y > 1){_1=sides.y;}else{_1=0;}int bits=(_0 | _1)| 32768;"
"int2 _2=sides*cells;float _3=0.0f;if(all(bool2(_2.x == size.x,_2.y == size.y))){"
"_3=round(log2(float(bits &(-bits))));}else{_3=0.0f;}return _3;}\n",
"float4 mote_read_level(mote_source source,float2 at,float level){float4 texel=1.0f.xxxx;"
"texel=mote_image0.SampleLevel(_mote_image0_sampler,at,level);return texel;}\n",
"float4 mote_read_texels(mote_source source,float2 texels,float2 side,float level){"
"float2 uv=texels / side;bool _0=false;if(false){_0=(source.flags & 16384)!= 0;}else{_0=false;"
"}bool paged=_0;return mote_read_level(source,uv,paged ? 0.0f : level);}\n",
"float4 mote_sample_levels(mote_source source,float2 at,float2 inside,float2 dx,float2 dy){"
"int2 size=mote_image_size(source);float2 grid=source.grid.xy;float last=source.grid.z;"
"if((source.flags & 8192)!= 0){last=mote_last_host_level(size,int2(grid));"
"}float2 cell=floor(inside*grid);if(!((source.flags & 8192)!= 0)){cell=clamp(cell,0.0f.xx,"
"grid - 1.0f.xx);}float lod=min(mote_find_lod(dx,dy,float2(size)),last);bool _0=false;if(false){"
"_0=!((source.flags & 16448)!= 0);}else{_0=false;}bool whole=_0;float _1=0.0f;if(whole){_1=lod;}else{"
"_1=floor(lod);}float first=_1;int count=(first < lod)? 2 : 1;float4 sum=0.0f.xxxx;float2 _2=0.0f.xx;"
"[loop] for(int i=0;i < count;i++){float level=first + float(i);float weight=1.0f - abs(lod - level);"
"float2 side=float2(max((size >> int(level).xx),int2(1,1)));float2 wanted=at*side;"
"float4 edges=float4(cell,cell + 1.0f.xx);"
"edges=floor(((((side.xyxy*2.0f)* edges)+ grid.xyxy)- 0.5f.xxxx)/(grid.xyxy*2.0f));if(whole){_2=wanted;"
"}else{_2=min(max(wanted,edges.xy + 0.5f.xx),edges.zw - 0.5f.xx);}float2 texels=_2;"
"sum +=(mote_read_texels(source,texels,side,level)* weight);}return sum;}\n",
"float mote_coverage(float field,float2 dx,float2 dy){"
"float2 slopes=sqrt((dx*dx)+(dy*dy))* mote_contour.zw;float rise=max(max(slopes.x,slopes.y),0.0001f);"
"float2 ramps=min(rise.xx,min(mote_contour.xy,1.0f.xx - mote_contour.xy)* 2.0f);"
"float2 inside=clamp(((field.xx - mote_contour.xy)/ max(ramps,0.0001f.xx))+ 0.5f.xx,0.0f.xx,1.0f.xx);"
"if(mote_contour.y == 0.0f){return inside.x;}return max(inside.x - inside.y,"
"0.0f)/ max(1.0f -(mote_tint.w*inside.y),0.0001f);}\n",
"float4 mote_texel_in(float2 at,float2 inside,float2 dx,float2 dy){mote_source source=mote_own_source();"
"bool _0=false;if(true){_0=mote_contour.x > 0.0f;}else{_0=true;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25f : 1.0f;float4 texel=0.0f.xxxx;bool by_level=true;"
"by_level=(mote_flags & 64)!= 0;texel=mote_premultiplied(mote_image0.SampleBias(_mote_image0_sampler,at,"
"log2(sharpen)));if(by_level){texel=0.0f.xxxx;int frames=(mote_next.z > 0.0f)? 2 : 1;float _1=0.0f;"
"[loop] for(int i=0;i < frames;i++){float2 shift=mote_next.xy*float(i);"
"float4 frame=mote_sample_levels(source,at + shift,inside + shift,dx*sharpen,dy*sharpen);if(i == 0){"
"_1=1.0f - mote_next.z;}else{_1=mote_next.z;}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){"
"texel=mote_coverage(texel.w,dx,dy).xxxx;}return texel;}\n",
"float4 mote_texel_near(float2 at,float2 inside){return mote_texel_in(at,inside,ddx(at),ddy(at));}\n",
"float4 shade(MoteFragment fragment);\n",
"float4 mote_find_color(){float2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1e-30f),0.0f,1.0f);}float2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"float4 tint=mote_lit_tint(depth);float4 particle=0.0f.xxxx;float4 texel=mote_texel_near(uv,"
"mote_cell.xy +(mote_cell.zw*0.5f));particle=mote_particle;MoteFragment _0={texel,tint,uv,quad,"
"mote_position,depth,gap,mote_view.time,particle.x,mote_extra.y,particle.z,particle.y};"
"MoteFragment param=_0;float4 color=shade(param);float _1=color.w;float4 _2=color;"
"float3 _3=_2.xyz +(mote_view.fog_color*((1.0f - shown)* _1));color.x=_3.x;color.y=_3.y;color.z=_3.z;"
"if(mote_next.w > 0.0f){color *= clamp(gap / mote_next.w,0.0f,1.0f);}float _4=0.0f;"
"if((mote_flags & 1)!= 0){_4=0.0f;}else{_4=color.w;}return float4(color.xyz,_4);}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_FragCoord=stage_input.gl_FragCoord;"
"gl_FragCoord.w=1.0 / gl_FragCoord.w;mote_flags=stage_input.mote_flags;mote_grid=stage_input.mote_grid;"
"mote_contour=stage_input.mote_contour;mote_tint=stage_input.mote_tint;mote_next=stage_input.mote_next;"
"mote_position=stage_input.mote_position;mote_image=stage_input.mote_image;"
"mote_cell=stage_input.mote_cell;mote_extra=stage_input.mote_extra;"
"mote_particle=stage_input.mote_particle;frag_main();SPIRV_Cross_Output stage_output;"
"stage_output.mote_result=mote_result;return stage_output;}\n",
"static float4 gl_Position;static int gl_VertexIndex;static uint in_style;static float4 in_position_size;"
"static float4 in_color;static uint2 in_pose;static float3 in_right;static float3 in_up;"
"static float4 in_uv;static float3 in_tail_right;static float4 in_tail_color;static int mote_flags;"
"static float4 in_details;static uint2 in_lives_seed;static float4 mote_cell;static float4 mote_extra;"
"static float4 mote_next;static float4 mote_contour;static float4 mote_particle;static float4 mote_tint;"
"static float3 mote_position;static float3 mote_grid;static float4 mote_rect;static float4 mote_page;"
"static float3 mote_image;\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float4 mote_next : TEXCOORD7;"
"nointerpolation float4 mote_contour : TEXCOORD8;nointerpolation float3 mote_grid : TEXCOORD9;"
"nointerpolation float4 mote_rect : TEXCOORD10;nointerpolation float4 mote_page : TEXCOORD11;"
"nointerpolation float4 mote_particle : TEXCOORD14;float4 gl_Position : SV_Position;};\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_style=stage_input.in_style;in_position_size=stage_input.in_position_size;"
"in_color=stage_input.in_color;in_pose=stage_input.in_pose;in_right=stage_input.in_right;"
"in_up=stage_input.in_up;in_uv=stage_input.in_uv;in_tail_right=stage_input.in_tail_right;"
"in_tail_color=stage_input.in_tail_color;in_details=stage_input.in_details;"
"in_lives_seed=stage_input.in_lives_seed;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_flags=mote_flags;"
"stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;stage_output.mote_next=mote_next;"
"stage_output.mote_contour=mote_contour;stage_output.mote_particle=mote_particle;"
"stage_output.mote_tint=mote_tint;stage_output.mote_position=mote_position;"
"stage_output.mote_grid=mote_grid;stage_output.mote_rect=mote_rect;stage_output.mote_page=mote_page;"
"stage_output.mote_image=mote_image;return stage_output;}\n",
"static float4 gl_FragCoord;static int mote_flags;static float3 mote_grid;static float4 mote_rect;"
"static float4 mote_page;static float4 mote_contour;static float4 mote_tint;static float4 mote_next;"
"static float3 mote_position;static float3 mote_image;static float4 mote_cell;static float4 mote_extra;"
"static float4 mote_particle;static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float4 mote_next : TEXCOORD7;"
"nointerpolation float4 mote_contour : TEXCOORD8;nointerpolation float3 mote_grid : TEXCOORD9;"
"nointerpolation float4 mote_rect : TEXCOORD10;nointerpolation float4 mote_page : TEXCOORD11;"
"nointerpolation float4 mote_particle : TEXCOORD14;float4 gl_FragCoord : SV_Position;};\n",
"float4 mote_sample_levels(mote_source source,float2 at,float2 inside,float2 dx,float2 dy){"
"int2 size=mote_image_size(source);float2 grid=source.grid.xy;float last=source.grid.z;"
"float2 cell=floor(inside*grid);if(!((source.flags & 8192)!= 0)){cell=clamp(cell,0.0f.xx,grid - 1.0f.xx);"
"}float lod=min(mote_find_lod(dx,dy,float2(size)),last);bool _0=false;if(true){"
"_0=!((source.flags & 16448)!= 0);}else{_0=true;}bool whole=_0;float _1=0.0f;if(whole){_1=lod;}else{"
"_1=floor(lod);}float first=_1;int count=(first < lod)? 2 : 1;float4 sum=0.0f.xxxx;float2 _2=0.0f.xx;"
"[loop] for(int i=0;i < count;i++){float level=first + float(i);float weight=1.0f - abs(lod - level);"
"float2 side=float2(max((size >> int(level).xx),int2(1,1)));float2 wanted=at*side;"
"float4 edges=float4(cell,cell + 1.0f.xx);"
"edges=floor(((((side.xyxy*2.0f)* edges)+ grid.xyxy)- 0.5f.xxxx)/(grid.xyxy*2.0f));if(whole){_2=wanted;"
"}else{_2=min(max(wanted,edges.xy + 0.5f.xx),edges.zw - 0.5f.xx);}float2 texels=_2;"
"sum +=(mote_read_texels(source,texels,side,level)* weight);}return sum;}\n",
"float4 mote_texel_in(float2 at,float2 inside,float2 dx,float2 dy){mote_source source=mote_own_source();"
"bool _0=false;if(true){_0=mote_contour.x > 0.0f;}else{_0=true;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25f : 1.0f;float4 texel=0.0f.xxxx;bool by_level=true;if(by_level){"
"texel=0.0f.xxxx;int frames=(mote_next.z > 0.0f)? 2 : 1;float _1=0.0f;[loop] for(int i=0;i < frames;i++){"
"float2 shift=mote_next.xy*float(i);float4 frame=mote_sample_levels(source,at + shift,inside + shift,"
"dx*sharpen,dy*sharpen);if(i == 0){_1=1.0f - mote_next.z;}else{_1=mote_next.z;"
"}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){texel=mote_coverage(texel.w,dx,dy).xxxx;"
"}return texel;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_FragCoord=stage_input.gl_FragCoord;"
"gl_FragCoord.w=1.0 / gl_FragCoord.w;mote_flags=stage_input.mote_flags;mote_grid=stage_input.mote_grid;"
"mote_rect=stage_input.mote_rect;mote_page=stage_input.mote_page;mote_contour=stage_input.mote_contour;"
"mote_tint=stage_input.mote_tint;mote_next=stage_input.mote_next;mote_position=stage_input.mote_position;"
"mote_image=stage_input.mote_image;mote_cell=stage_input.mote_cell;mote_extra=stage_input.mote_extra;"
"mote_particle=stage_input.mote_particle;frag_main();SPIRV_Cross_Output stage_output;"
"stage_output.mote_result=mote_result;return stage_output;}\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);"
"Texture2D<float4> mote_image1 : MOTE_REGISTER(t2,space2);"
"SamplerState _mote_image1_sampler : MOTE_REGISTER(s2,space2);"
"Texture2D<float4> mote_image2 : MOTE_REGISTER(t3,space2);"
"SamplerState _mote_image2_sampler : MOTE_REGISTER(s3,space2);"
"Texture2D<float4> mote_image3 : MOTE_REGISTER(t4,space2);"
"SamplerState _mote_image3_sampler : MOTE_REGISTER(s4,space2);"
"Texture2D<float4> mote_scene_depth : MOTE_REGISTER(t0,space2);"
"SamplerState _mote_scene_depth_sampler : MOTE_REGISTER(s0,space2);\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);"
"Texture2D<float4> mote_image1 : MOTE_REGISTER(t2,space2);"
"SamplerState _mote_image1_sampler : MOTE_REGISTER(s2,space2);"
"Texture2D<float4> mote_image2 : MOTE_REGISTER(t3,space2);"
"SamplerState _mote_image2_sampler : MOTE_REGISTER(s3,space2);"
"Texture2D<float4> mote_image3 : MOTE_REGISTER(t4,space2);"
"SamplerState _mote_image3_sampler : MOTE_REGISTER(s4,space2);"
"Texture2D<float4> mote_image4 : MOTE_REGISTER(t5,space2);"
"SamplerState _mote_image4_sampler : MOTE_REGISTER(s5,space2);"
"Texture2D<float4> mote_image5 : MOTE_REGISTER(t6,space2);"
"SamplerState _mote_image5_sampler : MOTE_REGISTER(s6,space2);"
"Texture2D<float4> mote_image6 : MOTE_REGISTER(t7,space2);"
"SamplerState _mote_image6_sampler : MOTE_REGISTER(s7,space2);"
"Texture2D<float4> mote_image7 : MOTE_REGISTER(t8,space2);"
"SamplerState _mote_image7_sampler : MOTE_REGISTER(s8,space2);"
"Texture2D<float4> mote_image8 : MOTE_REGISTER(t9,space2);"
"SamplerState _mote_image8_sampler : MOTE_REGISTER(s9,space2);"
"Texture2D<float4> mote_image9 : MOTE_REGISTER(t10,space2);"
"SamplerState _mote_image9_sampler : MOTE_REGISTER(s10,space2);"
"Texture2D<float4> mote_image10 : MOTE_REGISTER(t11,space2);"
"SamplerState _mote_image10_sampler : MOTE_REGISTER(s11,space2);"
"Texture2D<float4> mote_image11 : MOTE_REGISTER(t12,space2);"
"SamplerState _mote_image11_sampler : MOTE_REGISTER(s12,space2);"
"Texture2D<float4> mote_scene_depth : MOTE_REGISTER(t0,space2);"
"SamplerState _mote_scene_depth_sampler : MOTE_REGISTER(s0,space2);\n",
"int2 mote_image_size(mote_source source){int2 size=int2(source.rect.zw);if((source.flags & 8192)!= 0){"
"if(source.page.w == 0.0f){uint _0_dummy_parameter;size=int2(spvTextureSize(mote_image0,uint(0),"
"_0_dummy_parameter));}if(source.page.w == 1.0f){uint _1_dummy_parameter;"
"size=int2(spvTextureSize(mote_image1,uint(0),_1_dummy_parameter));}if(source.page.w == 2.0f){"
"uint _2_dummy_parameter;size=int2(spvTextureSize(mote_image2,uint(0),_2_dummy_parameter));"
"}if(source.page.w == 3.0f){uint _3_dummy_parameter;size=int2(spvTextureSize(mote_image3,uint(0),"
"_3_dummy_parameter));}if(source.page.w == 4.0f){uint _4_dummy_parameter;"
"size=int2(spvTextureSize(mote_image4,uint(0),_4_dummy_parameter));}if(source.page.w == 5.0f){"
"uint _5_dummy_parameter;size=int2(spvTextureSize(mote_image5,uint(0),_5_dummy_parameter));"
"}if(source.page.w == 6.0f){uint _6_dummy_parameter;size=int2(spvTextureSize(mote_image6,uint(0),"
"_6_dummy_parameter));}if(source.page.w == 7.0f){uint _7_dummy_parameter;"
"size=int2(spvTextureSize(mote_image7,uint(0),_7_dummy_parameter));}if(source.page.w == 8.0f){"
"uint _8_dummy_parameter;size=int2(spvTextureSize(mote_image8,uint(0),_8_dummy_parameter));"
"}if(source.page.w == 9.0f){uint _9_dummy_parameter;size=int2(spvTextureSize(mote_image9,uint(0),"
"_9_dummy_parameter));}if(source.page.w == 10.0f){uint _10_dummy_parameter;"
"size=int2(spvTextureSize(mote_image10,uint(0),_10_dummy_parameter));}if(source.page.w == 11.0f){"
"uint _11_dummy_parameter;size=int2(spvTextureSize(mote_image11,uint(0),_11_dummy_parameter));"
"}}return size;}\n",
"float4 mote_sample_levels(mote_source source,float2 at,float2 inside,float2 dx,float2 dy){"
"int2 size=mote_image_size(source);float2 grid=source.grid.xy;float last=source.grid.z;"
"if((source.flags & 8192)!= 0){last=mote_last_host_level(size,int2(grid));"
"}float2 cell=floor(inside*grid);if(!((source.flags & 8192)!= 0)){cell=clamp(cell,0.0f.xx,"
"grid - 1.0f.xx);}float lod=min(mote_find_lod(dx,dy,float2(size)),last);bool _0=false;if(true){"
"_0=!((source.flags & 16448)!= 0);}else{_0=true;}bool whole=_0;float _1=0.0f;if(whole){_1=lod;}else{"
"_1=floor(lod);}float first=_1;int count=(first < lod)? 2 : 1;float4 sum=0.0f.xxxx;float2 _2=0.0f.xx;"
"[loop] for(int i=0;i < count;i++){float level=first + float(i);float weight=1.0f - abs(lod - level);"
"float2 side=float2(max((size >> int(level).xx),int2(1,1)));float2 wanted=at*side;"
"float4 edges=float4(cell,cell + 1.0f.xx);"
"edges=floor(((((side.xyxy*2.0f)* edges)+ grid.xyxy)- 0.5f.xxxx)/(grid.xyxy*2.0f));if(whole){_2=wanted;"
"}else{_2=min(max(wanted,edges.xy + 0.5f.xx),edges.zw - 0.5f.xx);}float2 texels=_2;"
"sum +=(mote_read_texels(source,texels,side,level)* weight);}return sum;}\n",
"float4 mote_texel_in(float2 at,float2 inside,float2 dx,float2 dy){mote_source source=mote_own_source();"
"bool _0=false;if(true){_0=mote_contour.x > 0.0f;}else{_0=true;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25f : 1.0f;float4 texel=0.0f.xxxx;bool by_level=true;"
"by_level=(mote_flags & 8256)!= 8192;if(!by_level){texel=mote_premultiplied(mote_read_host(source,at,dx,"
"dy));}if(by_level){texel=0.0f.xxxx;int frames=(mote_next.z > 0.0f)? 2 : 1;float _1=0.0f;"
"[loop] for(int i=0;i < frames;i++){float2 shift=mote_next.xy*float(i);"
"float4 frame=mote_sample_levels(source,at + shift,inside + shift,dx*sharpen,dy*sharpen);if(i == 0){"
"_1=1.0f - mote_next.z;}else{_1=mote_next.z;}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){"
"texel=mote_coverage(texel.w,dx,dy).xxxx;}return texel;}\n",
"void frag_main(){float4 color=mote_find_color();if(color.w < 0.5f){discard;"
"}color=float4(color.xyz / color.w.xxx,1.0f);mote_result=color;}\n",
"static float4 gl_Position;static int gl_VertexIndex;static float4 mote_view0;static float4 mote_view1;"
"static float4 mote_view2;static float3 mote_view_weights;static float4 mote_view_cells;"
"static float3 mote_model_x;static float3 mote_model_y;static float3 mote_model_z;static uint in_style;"
"static float4 in_position_size;static float4 in_color;static uint2 in_pose;static float3 in_right;"
"static float3 in_up;static float4 in_uv;static float3 in_tail_right;static float4 in_tail_color;"
"static int mote_flags;static float4 in_details;static uint2 in_lives_seed;static float4 mote_cell;"
"static float4 mote_extra;static float4 mote_tint;static float3 mote_position;static float3 mote_image;\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;float4 mote_view0 : TEXCOORD7;"
"float4 mote_view1 : TEXCOORD8;float4 mote_view2 : TEXCOORD9;"
"nointerpolation float3 mote_view_weights : TEXCOORD10;"
"nointerpolation float4 mote_view_cells : TEXCOORD11;nointerpolation float3 mote_model_x : TEXCOORD12;"
"nointerpolation float3 mote_model_y : TEXCOORD13;nointerpolation float3 mote_model_z : TEXCOORD14;"
"float4 gl_Position : SV_Position;};\n",
"float3x3 view_axes(float2 cell,float views){float x=cell.x - cell.y;"
"float z=(cell.x + cell.y)-(views - 1.0f);float3 front=normalize(float3(x,"
"((views - 1.0f)- abs(x))- abs(z),z));float3 _0=0.0f.xxx;if((abs(x)+ abs(z))< 0.5f){_0=float3(1.0f,0.0f,"
"0.0f);}else{_0=normalize(float3(z,0.0f,-x));}float3 right=_0;return float3x3(float3(right),"
"float3(cross(front,right)),float3(front));}\n",
"float3 direction_to_eye(float3x3 model,float3 center){float3x3 cofactors=float3x3(float3(cross(model[1],"
"model[2])),float3(cross(model[2],model[0])),float3(cross(model[0],model[1])));"
"float3 direction=mul(cofactors,mote_normalize(mote_toward_eye(center)))* sign(dot(model[0],"
"cofactors[0]));direction.y=max(direction.y,0.0f);"
"float sum=(abs(direction.x)+ direction.y)+ abs(direction.z);float3 _0=0.0f.xxx;if(sum > 0.0f){"
"_0=direction / sum.xxx;}else{_0=float3(0.0f,0.0f,1.0f);}return _0;}\n",
"float2 grid_position(float3 direction,float views){return clamp((float2(direction.z + direction.x,"
"direction.z - direction.x)* 0.5f)+ 0.5f.xx,0.0f.xx,1.0f.xx)*(views - 1.0f);}\n",
"float4 ray_in_view(float2 cell,float views,float3 _point,float3 direction){float3x3 axes=view_axes(cell,"
"views);float3 at=mul(axes,_point);float3 along=mul(axes,direction);float2 slide=along.xy / max(along.z,"
"0.05f).xx;return(float4(at.xy -(slide*at.z),slide)* float4(1.0f,-1.0f,1.0f,-1.0f))+ float4(0.5f,0.5f,"
"0.0f,0.0f);}\n",
"void choose_views(float2 corner){float views=style.grid.x;uint number=record.pose.x >> uint(16);"
"float3x3 nearest=view_axes(float2(float(number % uint(views)),float(number / uint(views))),views);"
"float3x3 model=mul(transpose(nearest),float3x3(float3(record.right),float3(record.up),"
"float3(record.tail_right)));float3 direction=direction_to_eye(model,record.position);"
"float3 _point=mul(float3(corner.x - 0.5f,0.5f - corner.y,0.0f),nearest);"
"float2 position=grid_position(direction,views);float2 first=min(floor(position),(views - 2.0f).xx);"
"float2 past=position - first;bool2 _0=(past.x > past.y).xx;"
"float2 second=first + float2(_0.x ? float2(1.0f,0.0f).x : float2(0.0f,1.0f).x,_0.y ? float2(1.0f,"
"0.0f).y : float2(0.0f,1.0f).y);mote_view0=ray_in_view(first,views,_point,direction);"
"mote_view1=ray_in_view(second,views,_point,direction);mote_view2=ray_in_view(first + 1.0f.xx,views,"
"_point,direction);mote_view_weights=float3(1.0f - max(past.x,past.y),abs(past.x - past.y),min(past.x,"
"past.y));mote_view_cells=float4(first,second);mote_model_x=mote_normalize(model[0]);"
"mote_model_y=mote_normalize(model[1]);mote_model_z=mote_normalize(model[2]);}\n",
"void pass_particle(float4 cell,bool at_tail,float3 center,float radius){mote_cell=cell;"
"float2 _0=0.0f.xx;if(at_tail){_0=float2(record.lives.y,record.details.w);}else{_0=float2(record.lives.x,"
"record.details.z);}mote_extra=float4(1.0f,_0,0.0f);}\n",
"float3 vertex_light(float3 normal){return 1.0f.xxx;}\n",
"bool place_vertex(){float2 corner=float2(float((gl_VertexIndex >> 1)& 1),float((~gl_VertexIndex)& 1));"
"choose_views(corner);int _0=0;if(false){_0=2;}else{_0=int(style.geometry);}int geometry=_0;"
"float4 _1=0.0f.xxxx;if(geometry >= 2){_1=record.uv;}else{_1=float4(0.0f,0.0f,1.0f,1.0f);}float4 part=_1;"
"float3 center=record.position;float4 clip=mul(float4(center,1.0f),mote_view.view_projection);"
"float4 cell=find_cell(record.pose.x >> uint(16));float2x3 axes=find_axes(geometry,clip.w);"
"if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,cell.zw,clip.w);"
"}float2 image=lerp(part.xy,part.zw,corner);float3 offset=mul(float2(corner.x - 0.5f,0.5f - corner.y),"
"axes);float4 color=record.color;float width=1.0f;bool at_tail=false;bool shown=true;"
"float3 normal=0.0f.xxx;float radius=0.0f;if(geometry == 3){at_tail=corner.y > 0.5f;float3 _2=0.0f.xxx;"
"if(at_tail){_2=record.tail_right;}else{_2=record.right;}float3 right=_2;"
"float3 along=record.position - record.up;float3 _3=0.0f.xxx;if(at_tail){_3=record.up;}else{_3=center;"
"}center=_3;float4 _4=0.0f.xxxx;if(at_tail){_4=record.tail_color;}else{_4=color;}color=_4;"
"offset=right*(corner.x - 0.5f);width=length(right);normal=mote_normalize(cross(right,along));"
"radius=length(along)+(0.5f*max(length(record.right),length(record.tail_right)));}else{"
"normal=normal_at(axes,offset);radius=0.5f*(length(axes[0])+ length(axes[1]));"
"float farthest=mote_depth_of(center)+ dot(abs(mul(axes,mote_view.forward)),0.5f.xx);"
"bool _5=style.near_fade.y <= 0.0f;bool _6=false;if(!_5){_6=farthest >= style.near_fade.x;}else{_6=_5;"
"}shown=_6;}mote_image=float3(image.x*width,image.y,width);float3 _7=record.position;pass_particle(cell,"
"at_tail,_7,radius);float4 _8=shade_vertex(center,offset,normal,color);gl_Position=_8;return shown;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_style=stage_input.in_style;in_position_size=stage_input.in_position_size;"
"in_color=stage_input.in_color;in_pose=stage_input.in_pose;in_right=stage_input.in_right;"
"in_up=stage_input.in_up;in_uv=stage_input.in_uv;in_tail_right=stage_input.in_tail_right;"
"in_tail_color=stage_input.in_tail_color;in_details=stage_input.in_details;"
"in_lives_seed=stage_input.in_lives_seed;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_view0=mote_view0;"
"stage_output.mote_view1=mote_view1;stage_output.mote_view2=mote_view2;"
"stage_output.mote_view_weights=mote_view_weights;stage_output.mote_view_cells=mote_view_cells;"
"stage_output.mote_model_x=mote_model_x;stage_output.mote_model_y=mote_model_y;"
"stage_output.mote_model_z=mote_model_z;stage_output.mote_flags=mote_flags;"
"stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;stage_output.mote_tint=mote_tint;"
"stage_output.mote_position=mote_position;stage_output.mote_image=mote_image;return stage_output;}\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);"
"Texture2D<float4> mote_image1 : MOTE_REGISTER(t2,space2);"
"SamplerState _mote_image1_sampler : MOTE_REGISTER(s2,space2);"
"Texture2D<float4> mote_scene_depth : MOTE_REGISTER(t0,space2);"
"SamplerState _mote_scene_depth_sampler : MOTE_REGISTER(s0,space2);\n",
"static float4 gl_FragCoord;static int mote_flags;static float4 mote_view_cells;static float4 mote_view0;"
"static float3 mote_view_weights;static float4 mote_view1;static float4 mote_view2;"
"static float3 mote_model_x;static float3 mote_model_y;static float3 mote_model_z;"
"static float3 mote_position;static float4 mote_tint;static float3 mote_image;static float4 mote_cell;"
"static float4 mote_extra;static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;float4 mote_view0 : TEXCOORD7;"
"float4 mote_view1 : TEXCOORD8;float4 mote_view2 : TEXCOORD9;"
"nointerpolation float3 mote_view_weights : TEXCOORD10;"
"nointerpolation float4 mote_view_cells : TEXCOORD11;nointerpolation float3 mote_model_x : TEXCOORD12;"
"nointerpolation float3 mote_model_y : TEXCOORD13;nointerpolation float3 mote_model_z : TEXCOORD14;"
"float4 gl_FragCoord : SV_Position;};\n",
"float2 mote_in_atlas(float2 cell,float2 position){float2 inset=mote_draw.style.inset;"
"float2 at=((cell + inset)+(clamp(position,0.0f.xx,"
"1.0f.xx)*(1.0f.xx -(inset*2.0f))))/ mote_draw.style.grid.x.xx;float2 _0=0.0f.xx;"
"if((mote_flags & 2048)!= 0){_0=float2(at.x,1.0f - at.y);}else{_0=at;}return _0;}\n",
"mote_source mote_own_source(){mote_source _0={mote_flags,float3(mote_draw.style.grid,"
"mote_draw.style.last_level),0.0f.xxxx,0.0f.xxxx};return _0;}\n",
"float mote_add_view(float2 cell,float4 ray,float wanted,inout float4 texel,inout float3 normal){"
"float views=mote_draw.style.grid.x;float2 dx=ddx(ray.xy)/ views.xx;float2 dy=ddy(ray.xy)/ views.xx;"
"float pixel=max(max(length(dx),length(dy))* views,1e-09f);float margin=min(pixel,0.5f);"
"uint _0_dummy_parameter;float lod=mote_find_lod(dx,dy,float2(int2(spvTextureSize(mote_image1,uint(0),"
"_0_dummy_parameter)))*(margin / pixel));float4 surface=0.75f.xxxx;float2 position=0.0f.xx;"
"float depth=0.0f;for(int i=0;i < 3;i++){depth=(2.0f*surface.w)- 1.5f;position=ray.xy +(ray.zw*depth);"
"surface=mote_image1.SampleLevel(_mote_image1_sampler,mote_in_atlas(cell,clamp(position,margin.xx,"
"(1.0f - margin).xx)),lod);"
"}float weight=wanted /(1.0f +((200.0f*length(ray.zw))* abs(((2.0f*surface.w)- 1.5f)- depth)));"
"float4 seen=mote_sample_levels(mote_own_source(),mote_in_atlas(cell,position),mote_in_atlas(cell,"
"0.5f.xx),dx,dy);seen=mote_premultiplied(seen)* weight;texel += seen;float _1=0.0f;"
"if((mote_flags & 1024)!= 0){_1=1.0f;}else{_1=max(surface.w,0.01f);"
"}normal +=(((surface.xyz / _1.xxx)- 0.5f.xxx)* seen.w);return weight;}\n",
"float3 mote_light_at(float3 position,float3 normal,int lights){float3 sum=mote_distant_light(normal);"
"[loop] for(int i=0;(lights >> i)!= 0;i++){if(((lights >> i)& 1)== 0){continue;"
"}float3 to_light=mote_view.lights[i].position - position;float radius=mote_view.lights[i].radius;"
"float falloff=max(1.0f -(dot(to_light,to_light)/ max(radius*radius,1e-30f)),0.0f);"
"float facing=0.5f +(0.5f*dot(normal,mote_normalize(to_light)));"
"sum +=(mote_view.lights[i].color*((falloff*falloff)* facing));}return sum;}\n",
"float4 mote_blend_views(inout float4 tint){float4 texel=0.0f.xxxx;float3 normal=0.0f.xxx;"
"float4 param=texel;float3 param_1=normal;float _0=mote_add_view(mote_view_cells.xy,mote_view0,"
"mote_view_weights.x,param,param_1);texel=param;normal=param_1;float sum=_0;float4 param_2=texel;"
"float3 param_3=normal;float _1=mote_add_view(mote_view_cells.zw,mote_view1,mote_view_weights.y,param_2,"
"param_3);texel=param_2;normal=param_3;sum += _1;float4 param_4=texel;float3 param_5=normal;"
"float _2=mote_add_view(mote_view_cells.xy + 1.0f.xx,mote_view2,mote_view_weights.z,param_4,param_5);"
"texel=param_4;normal=param_5;sum += _2;normal=mote_normalize(mul(normal,float3x3(float3(mote_model_x),"
"float3(mote_model_y),float3(mote_model_z))));int lights=(1 << int(mote_view.light_count))- 1;"
"float4 _3=tint;float3 _4=_3.xyz*lerp(1.0f.xxx,mote_light_at(mote_position,normal,lights),"
"mote_draw.style.lit.xxx);tint.x=_4.x;tint.y=_4.y;tint.z=_4.z;return texel / sum.xxxx;}\n",
"float4 mote_texel_near(float2 at,float2 inside){"
"return mote_premultiplied(mote_sample_levels(mote_own_source(),at,inside,ddx(at),ddy(at)));}\n",
"float4 mote_find_color(){float2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1e-30f),0.0f,1.0f);}float2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"float4 tint=mote_lit_tint(depth);float4 particle=0.0f.xxxx;float4 param=tint;"
"float4 _0=mote_blend_views(param);tint=param;float4 texel=_0;MoteFragment _1={texel,tint,uv,quad,"
"mote_position,depth,gap,mote_view.time,particle.x,mote_extra.y,particle.z,particle.y};"
"MoteFragment param_1=_1;float4 color=shade(param_1);float _2=color.w;float4 _3=color;"
"float3 _4=_3.xyz +(mote_view.fog_color*((1.0f - shown)* _2));color.x=_4.x;color.y=_4.y;color.z=_4.z;"
"float _5=0.0f;if((mote_flags & 1)!= 0){_5=0.0f;}else{_5=color.w;}return float4(color.xyz,_5);}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_FragCoord=stage_input.gl_FragCoord;"
"gl_FragCoord.w=1.0 / gl_FragCoord.w;mote_flags=stage_input.mote_flags;"
"mote_view_cells=stage_input.mote_view_cells;mote_view0=stage_input.mote_view0;"
"mote_view_weights=stage_input.mote_view_weights;mote_view1=stage_input.mote_view1;"
"mote_view2=stage_input.mote_view2;mote_model_x=stage_input.mote_model_x;"
"mote_model_y=stage_input.mote_model_y;mote_model_z=stage_input.mote_model_z;"
"mote_position=stage_input.mote_position;mote_tint=stage_input.mote_tint;"
"mote_image=stage_input.mote_image;mote_cell=stage_input.mote_cell;mote_extra=stage_input.mote_extra;"
"frag_main();SPIRV_Cross_Output stage_output;stage_output.mote_result=mote_result;return stage_output;}\n",
"struct mote_field_uniforms{float3 origin;float size_scale;float3 axis_x;float planes;float3 axis_y;"
"float turning;float3 axis_z;float handedness;float3 right;float is_cap;float3 up;float edge_fade;"
"float3 viewer;float phase;float3 lean;float cap_height;float4 tint;float thin_from;float range;"
"float fade;float near_limit;float2 pivot;float plane_step;float unused;};\n",
"cbuffer mote_source_block : MOTE_REGISTER(b2,space1){mote_field_uniforms field : packoffset(c0);};\n",
"static float4 gl_Position;static int gl_VertexIndex;static uint in_page;static float mote_presence;"
"static int mote_flags;static float4 mote_cell;static float4 mote_extra;static float4 mote_next;"
"static float4 mote_contour;static float4 mote_tint;static float3 mote_position;static float3 mote_grid;"
"static float3 mote_image;\n",
"struct SPIRV_Cross_Input{uint in_page : TEXCOORD0;uint gl_VertexIndex : SV_VertexID;};\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float mote_presence : TEXCOORD6;"
"nointerpolation float4 mote_next : TEXCOORD7;nointerpolation float4 mote_contour : TEXCOORD8;"
"nointerpolation float3 mote_grid : TEXCOORD9;float4 gl_Position : SV_Position;};\n",
"uint2 spvTextureSize(Texture2D<uint4> Tex,uint Level,out uint Param){uint2 ret;Tex.GetDimensions(Level,"
"ret.x,ret.y,Param);return ret;}\n",
"void load_style(){style.point_scale=mote_draw.style.point_scale;style.geometry=mote_draw.style.geometry;"
"style.point_limits=mote_draw.style.point_limits;style.texture_key=mote_draw.style.texture_key;"
"style.flags=mote_draw.style.flags;style.grid=mote_draw.style.grid;style.inset=mote_draw.style.inset;"
"style.brightness=mote_draw.style.brightness;style.lit=mote_draw.style.lit;"
"style.soft=mote_draw.style.soft;style.blend_frames=mote_draw.style.blend_frames;"
"style.near_fade=mote_draw.style.near_fade;style.depth_bias=mote_draw.style.depth_bias;"
"style.depth_bias_share=mote_draw.style.depth_bias_share;style.contour=mote_draw.style.contour;"
"style.hole=mote_draw.style.hole;style.contour_slopes=mote_draw.style.contour_slopes;"
"style.alpha_bounds=mote_draw.style.alpha_bounds;style.cell_texels=mote_draw.style.cell_texels;"
"style.last_level=mote_draw.style.last_level;style.block_side=mote_draw.style.block_side;"
"style.page_corner=mote_draw.style.page_corner;style.image_size=mote_draw.style.image_size;"
"style.page_texel=mote_draw.style.page_texel;style.shading=mote_draw.style.shading;}\n",
"uint mix_bits(uint value){uint bits=(value ^(value >> uint(16)))* 2146121005u;"
"bits=(bits ^(bits >> uint(15)))* 2221713035u;return bits ^(bits >> uint(16));}\n",
"float2 from_half_floats(uint both){uint2 halves=uint2(both & 65535u,both >> uint(16));"
"return asfloat((halves + uint2(114688u,114688u))<< uint2(int2(13,"
"13)))* float2(bool2(halves.x != uint2(0u,0u).x,halves.y != uint2(0u,0u).y));}\n",
"float3 turned(float3 right,float3 up,float turns){return(right*cos(turns*6.2831855f))+(cross(up,"
"right)* sin(turns*6.2831855f));}\n",
"float3 first_plane(float3 position,float yaw){int turning=int(field.turning);if(turning == 0){"
"return turned(field.right,field.up,yaw);}float3 across=cross(mote_normalize(position - field.viewer),"
"field.up);bool _0=turning != 1;bool _1=false;if(_0){_1=length(across)> 0.0001f;}else{_1=_0;"
"}bool to_eye=_1;float3 _2=0.0f.xxx;if(to_eye){_2=mote_normalize(across)* field.handedness;}else{"
"_2=field.right;}return _2;}\n",
"bool load_record(){int quad=gl_VertexIndex >> 2;int member=int((float(quad)+ 0.5f)/ field.planes);"
"int plane=quad -(member*int(field.planes));uint page=in_page / 32u;uint last=in_page % 32u;"
"uint _0_dummy_parameter;uint columns=uint(int2(spvTextureSize(mote_table,uint(0),"
"_0_dummy_parameter)).x / 48);int2 at=int2(int((page % columns)* 48u),int(page / columns));"
"uint4 head=mote_table.Load(int3(at + int2(member,0),0));"
"uint4 tails=mote_table.Load(int3(at + int2(32 +(member >> 1),0),0));uint2 _1=uint2(0u,0u);"
"if((member & 1)== 0){_1=tails.xy;}else{_1=tails.zw;}uint2 tail=_1;"
"uint hash=mix_bits(head.x ^ mix_bits(head.y ^ mix_bits(head.z ^ 2654435769u)));"
"float3 local=asfloat(head.xyz);float3 up=field.up;float3 position=field.origin + mul(local,"
"float3x3(float3(field.axis_x),float3(field.axis_y),float3(field.axis_z)));"
"float2 size=from_half_floats(head.w)* field.size_scale;"
"float end=field.thin_from +((field.range - field.thin_from)*(float(hash >> uint(8))/ 16777216.0f));"
"float away=distance(position,field.viewer);float _2=0.0f;if(away < field.near_limit){_2=0.0f;}else{"
"_2=clamp((end - away)/ max(field.fade,1e-06f),0.0f,1.0f);}float presence=_2;"
"float gust=(field.phase - dot(local,float3(0.043f,0.031f,0.031f)))+(float(hash & 255u)/ 1024.0f);"
"float3 first=first_plane(position,float(tail.y & 65535u)/ 65536.0f);"
"if((int(field.turning)== 3)&&(away > 0.0f)){up=cross(first,"
"position - field.viewer)*(field.handedness / away);"
"}float3 rise=(up +(field.lean*(0.6f +(0.4f*sin(frac(gust)* 6.2831855f)))))* size.y;"
"float3 foot=position -(up*(field.pivot.y*size.y));float _3=0.0f;if(field.plane_step > 0.0f){"
"_3=0.5f*field.handedness;}else{_3=0.5f;}float half_turn=_3;float3 right=turned(first,up,"
"(half_turn*float(plane))/ field.planes);bool cap=field.is_cap > 0.0f;record.right=right*size.x;"
"float3 _4=0.0f.xxx;if(cap){_4=cross(up,record.right)* field.handedness;}else{_4=rise;}record.up=_4;"
"float3 _5=0.0f.xxx;if(cap){_5=rise*field.cap_height;}else{"
"_5=(rise*0.5f)+(record.right*(0.5f - field.pivot.x));}record.position=foot + _5;float3 _6=0.0f.xxx;"
"if(cap){_6=up;}else{_6=cross(right,up);}float facing=abs(dot(_6,"
"mote_normalize(mote_toward_eye(record.position))));if(field.edge_fade > 0.0f){"
"presence *= clamp((facing /(cap ? 0.25f : 0.1f))- 0.5f,0.0f,1.0f);"
"}record.color=min((float4((tail.x.xxxx >> uint4(0u,8u,16u,24u))& uint4(255u,255u,255u,"
"255u))/ 255.0f.xxxx)* field.tint,1.0f.xxxx);"
"uint cell=(tail.y >> uint(18))+(uint(plane)* uint(field.plane_step));"
"uint mirror=(tail.y >> uint(16))& 3u;record.pose=uint2(cell << uint(16),cell |(mirror << uint(24)));"
"mote_presence=presence;return(uint(member)<= last)&&(presence > 0.0f);}\n",
"void pass_particle(float4 cell,bool at_tail,float3 center,float radius){mote_cell=cell;"
"float2 _0=0.0f.xx;if(at_tail){_0=float2(record.lives.y,record.details.w);}else{_0=float2(record.lives.x,"
"record.details.z);}mote_extra=float4(1.0f,_0,0.0f);"
"float next_weight=(style.blend_frames*float((record.pose.y >> uint(16))& 255u))/ 255.0f;"
"mote_next=float4(find_cell(record.pose.y & 65535u).xy - cell.xy,next_weight,style.soft);"
"mote_contour=float4(style.contour,style.hole,style.contour_slopes);}\n",
"bool place_vertex(){float2 corner=float2(float((gl_VertexIndex >> 1)& 1),float((~gl_VertexIndex)& 1));"
"int _0=0;if(true){_0=2;}else{_0=int(style.geometry);}int geometry=_0;float4 _1=0.0f.xxxx;"
"if(geometry >= 2){_1=record.uv;}else{_1=float4(0.0f,0.0f,1.0f,1.0f);}float4 part=_1;"
"float3 center=record.position;float4 clip=mul(float4(center,1.0f),mote_view.view_projection);"
"float4 cell=find_cell(record.pose.x >> uint(16));float2x3 axes=find_axes(geometry,clip.w);"
"if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,cell.zw,clip.w);"
"}float2 image=lerp(part.xy,part.zw,corner);float3 offset=mul(float2(corner.x - 0.5f,0.5f - corner.y),"
"axes);float4 color=record.color;float width=1.0f;bool at_tail=false;bool shown=true;"
"float3 normal=0.0f.xxx;float radius=0.0f;if(geometry == 3){at_tail=corner.y > 0.5f;float3 _2=0.0f.xxx;"
"if(at_tail){_2=record.tail_right;}else{_2=record.right;}float3 right=_2;"
"float3 along=record.position - record.up;float3 _3=0.0f.xxx;if(at_tail){_3=record.up;}else{_3=center;"
"}center=_3;float4 _4=0.0f.xxxx;if(at_tail){_4=record.tail_color;}else{_4=color;}color=_4;"
"offset=right*(corner.x - 0.5f);width=length(right);normal=mote_normalize(cross(right,along));"
"radius=length(along)+(0.5f*max(length(record.right),length(record.tail_right)));}else{"
"normal=normal_at(axes,offset);radius=0.5f*(length(axes[0])+ length(axes[1]));"
"float farthest=mote_depth_of(center)+ dot(abs(mul(axes,mote_view.forward)),0.5f.xx);"
"bool _5=style.near_fade.y <= 0.0f;bool _6=false;if(!_5){_6=farthest >= style.near_fade.x;}else{_6=_5;"
"}shown=_6;}mote_image=float3(image.x*width,image.y,width);float3 _7=record.position;pass_particle(cell,"
"at_tail,_7,radius);float4 _8=shade_vertex(center,offset,normal,color);gl_Position=_8;return shown;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_page=stage_input.in_page;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_presence=mote_presence;"
"stage_output.mote_flags=mote_flags;stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;"
"stage_output.mote_next=mote_next;stage_output.mote_contour=mote_contour;"
"stage_output.mote_tint=mote_tint;stage_output.mote_position=mote_position;"
"stage_output.mote_grid=mote_grid;stage_output.mote_image=mote_image;return stage_output;}\n",
"static float4 gl_FragCoord;static int mote_flags;static float3 mote_grid;static float4 mote_contour;"
"static float4 mote_tint;static float4 mote_next;static float3 mote_position;static float3 mote_image;"
"static float4 mote_cell;static float4 mote_extra;static float mote_presence;static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float mote_presence : TEXCOORD6;"
"nointerpolation float4 mote_next : TEXCOORD7;nointerpolation float4 mote_contour : TEXCOORD8;"
"nointerpolation float3 mote_grid : TEXCOORD9;float4 gl_FragCoord : SV_Position;};\n",
"float4 mote_texel_in(float2 at,float2 inside,float2 dx,float2 dy){mote_source source=mote_own_source();"
"bool _0=false;if(false){_0=mote_contour.x > 0.0f;}else{_0=false;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25f : 1.0f;float4 texel=0.0f.xxxx;bool by_level=true;"
"by_level=(mote_flags & 64)!= 0;texel=mote_premultiplied(mote_image0.Sample(_mote_image0_sampler,at));"
"if(by_level){texel=0.0f.xxxx;int frames=(mote_next.z > 0.0f)? 2 : 1;float _1=0.0f;[loop] for(int i=0;"
"i < frames;i++){float2 shift=mote_next.xy*float(i);float4 frame=mote_sample_levels(source,at + shift,"
"inside + shift,dx*sharpen,dy*sharpen);if(i == 0){_1=1.0f - mote_next.z;}else{_1=mote_next.z;"
"}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){texel=mote_coverage(texel.w,dx,dy).xxxx;"
"}return texel;}\n",
"float4 mote_find_color(){float2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1e-30f),0.0f,1.0f);}float2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"float4 tint=mote_lit_tint(depth);float4 particle=0.0f.xxxx;float4 texel=mote_texel_near(uv,"
"mote_cell.xy +(mote_cell.zw*0.5f));MoteFragment _0={texel,tint,uv,quad,mote_position,depth,gap,"
"mote_view.time,particle.x,mote_extra.y,particle.z,particle.y};MoteFragment param=_0;"
"float4 color=shade(param);float _1=color.w;float4 _2=color;"
"float3 _3=_2.xyz +(mote_view.fog_color*((1.0f - shown)* _1));color.x=_3.x;color.y=_3.y;color.z=_3.z;"
"if(mote_next.w > 0.0f){color *= clamp(gap / mote_next.w,0.0f,1.0f);}float _4=0.0f;"
"if((mote_flags & 1)!= 0){_4=0.0f;}else{_4=color.w;}return float4(color.xyz,_4);}\n",
"float4 mote_cut_member(float4 color){float _noise=frac(52.982918f*frac(dot(gl_FragCoord.xy,"
"float2(0.06711056f,0.00583715f))));float edge=clamp(((color.w - 0.5f)/ max(fwidth(color.w),"
"0.0001f))+ 0.5f,0.0f,1.0f);float covered=floor((edge*mote_view.samples)+ 0.5f)* mote_presence;"
"float _0=0.0f;if(mote_view.samples > 1.0f){_0=ceil(covered - _noise)/ mote_view.samples;}else{"
"bool _1=color.w >= 0.5f;bool _2=false;if(_1){_2=mote_presence > _noise;}else{_2=_1;}_0=float(_2);"
"}covered=_0;bool _3=covered <= 0.0f;bool _4=false;if(!_3){_4=color.w <= 0.0f;}else{_4=_3;}if(_4){"
"discard;}return float4(color.xyz / color.w.xxx,covered);}\n",
"void frag_main(){float4 color=mote_find_color();float4 _0=mote_cut_member(color);color=_0;"
"mote_result=color;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_FragCoord=stage_input.gl_FragCoord;"
"gl_FragCoord.w=1.0 / gl_FragCoord.w;mote_flags=stage_input.mote_flags;mote_grid=stage_input.mote_grid;"
"mote_contour=stage_input.mote_contour;mote_tint=stage_input.mote_tint;mote_next=stage_input.mote_next;"
"mote_position=stage_input.mote_position;mote_image=stage_input.mote_image;"
"mote_cell=stage_input.mote_cell;mote_extra=stage_input.mote_extra;"
"mote_presence=stage_input.mote_presence;frag_main();SPIRV_Cross_Output stage_output;"
"stage_output.mote_result=mote_result;return stage_output;}\n",
"static float4 gl_Position;static int gl_VertexIndex;static float4 mote_view0;static float4 mote_view1;"
"static float4 mote_view2;static float3 mote_view_weights;static float4 mote_view_cells;"
"static float3 mote_model_x;static float3 mote_model_y;static float3 mote_model_z;static uint in_page;"
"static float mote_presence;static int mote_flags;static float4 mote_cell;static float4 mote_extra;"
"static float4 mote_tint;static float3 mote_position;static float3 mote_image;\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float mote_presence : TEXCOORD6;"
"float4 mote_view0 : TEXCOORD7;float4 mote_view1 : TEXCOORD8;float4 mote_view2 : TEXCOORD9;"
"nointerpolation float3 mote_view_weights : TEXCOORD10;"
"nointerpolation float4 mote_view_cells : TEXCOORD11;nointerpolation float3 mote_model_x : TEXCOORD12;"
"nointerpolation float3 mote_model_y : TEXCOORD13;nointerpolation float3 mote_model_z : TEXCOORD14;"
"float4 gl_Position : SV_Position;};\n",
"void make_impostor(float3 position,float3x3 model){float views=style.grid.x;"
"record.position=position + mul(float3(0.5f.xx - field.pivot,0.0f),model);"
"float2 cell=floor(grid_position(direction_to_eye(model,record.position),views)+ 0.5f.xx);"
"float3x3 axes=mul(view_axes(cell,views),model);record.right=axes[0];record.up=axes[1];"
"record.tail_right=axes[2];record.pose=uint2(uint((cell.y*views)+ cell.x)<< uint(16),0u);}\n",
"bool load_record(){int quad=gl_VertexIndex >> 2;int member=int((float(quad)+ 0.5f)/ field.planes);"
"int plane=quad -(member*int(field.planes));uint page=in_page / 32u;uint last=in_page % 32u;"
"uint _0_dummy_parameter;uint columns=uint(int2(spvTextureSize(mote_table,uint(0),"
"_0_dummy_parameter)).x / 48);int2 at=int2(int((page % columns)* 48u),int(page / columns));"
"uint4 head=mote_table.Load(int3(at + int2(member,0),0));"
"uint4 tails=mote_table.Load(int3(at + int2(32 +(member >> 1),0),0));uint2 _1=uint2(0u,0u);"
"if((member & 1)== 0){_1=tails.xy;}else{_1=tails.zw;}uint2 tail=_1;"
"uint hash=mix_bits(head.x ^ mix_bits(head.y ^ mix_bits(head.z ^ 2654435769u)));"
"float3 local=asfloat(head.xyz);float3 up=field.up;float3 position=field.origin + mul(local,"
"float3x3(float3(field.axis_x),float3(field.axis_y),float3(field.axis_z)));"
"float2 size=from_half_floats(head.w)* field.size_scale;"
"float end=field.thin_from +((field.range - field.thin_from)*(float(hash >> uint(8))/ 16777216.0f));"
"float away=distance(position,field.viewer);float _2=0.0f;if(away < field.near_limit){_2=0.0f;}else{"
"_2=clamp((end - away)/ max(field.fade,1e-06f),0.0f,1.0f);}float presence=_2;"
"float gust=(field.phase - dot(local,float3(0.043f,0.031f,0.031f)))+(float(hash & 255u)/ 1024.0f);"
"float3 first=first_plane(position,float(tail.y & 65535u)/ 65536.0f);"
"if((int(field.turning)== 3)&&(away > 0.0f)){up=cross(first,"
"position - field.viewer)*(field.handedness / away);"
"}float3 rise=(up +(field.lean*(0.6f +(0.4f*sin(frac(gust)* 6.2831855f)))))* size.y;"
"float3 foot=position -(up*(field.pivot.y*size.y));float _3=0.0f;if(field.plane_step > 0.0f){"
"_3=0.5f*field.handedness;}else{_3=0.5f;}float half_turn=_3;float3 right=turned(first,up,"
"(half_turn*float(plane))/ field.planes);bool cap=field.is_cap > 0.0f;record.right=right*size.x;"
"float3 _4=0.0f.xxx;if(cap){_4=cross(up,record.right)* field.handedness;}else{_4=rise;}record.up=_4;"
"float3 _5=0.0f.xxx;if(cap){_5=rise*field.cap_height;}else{"
"_5=(rise*0.5f)+(record.right*(0.5f - field.pivot.x));}record.position=foot + _5;float3 _6=0.0f.xxx;"
"if(cap){_6=up;}else{_6=cross(right,up);}float facing=abs(dot(_6,"
"mote_normalize(mote_toward_eye(record.position))));if(field.edge_fade > 0.0f){"
"presence *= clamp((facing /(cap ? 0.25f : 0.1f))- 0.5f,0.0f,1.0f);"
"}record.color=min((float4((tail.x.xxxx >> uint4(0u,8u,16u,24u))& uint4(255u,255u,255u,"
"255u))/ 255.0f.xxxx)* field.tint,1.0f.xxxx);"
"uint cell=(tail.y >> uint(18))+(uint(plane)* uint(field.plane_step));"
"uint mirror=(tail.y >> uint(16))& 3u;record.pose=uint2(cell << uint(16),cell |(mirror << uint(24)));"
"float3 front=cross(record.right,up)* field.handedness;float3 _7=0.0f.xxx;if((mirror & 1u)== 0u){"
"_7=record.right;}else{_7=-record.right;}make_impostor(position,float3x3(float3(_7),float3(rise),"
"float3(front)));mote_presence=presence;return(uint(member)<= last)&&(presence > 0.0f);}\n",
"bool place_vertex(){float2 corner=float2(float((gl_VertexIndex >> 1)& 1),float((~gl_VertexIndex)& 1));"
"choose_views(corner);int _0=0;if(true){_0=2;}else{_0=int(style.geometry);}int geometry=_0;"
"float4 _1=0.0f.xxxx;if(geometry >= 2){_1=record.uv;}else{_1=float4(0.0f,0.0f,1.0f,1.0f);}float4 part=_1;"
"float3 center=record.position;float4 clip=mul(float4(center,1.0f),mote_view.view_projection);"
"float4 cell=find_cell(record.pose.x >> uint(16));float2x3 axes=find_axes(geometry,clip.w);"
"if((mote_flags & 128)!= 0){corner=trim_corner(corner,axes,part,cell.zw,clip.w);"
"}float2 image=lerp(part.xy,part.zw,corner);float3 offset=mul(float2(corner.x - 0.5f,0.5f - corner.y),"
"axes);float4 color=record.color;float width=1.0f;bool at_tail=false;bool shown=true;"
"float3 normal=0.0f.xxx;float radius=0.0f;if(geometry == 3){at_tail=corner.y > 0.5f;float3 _2=0.0f.xxx;"
"if(at_tail){_2=record.tail_right;}else{_2=record.right;}float3 right=_2;"
"float3 along=record.position - record.up;float3 _3=0.0f.xxx;if(at_tail){_3=record.up;}else{_3=center;"
"}center=_3;float4 _4=0.0f.xxxx;if(at_tail){_4=record.tail_color;}else{_4=color;}color=_4;"
"offset=right*(corner.x - 0.5f);width=length(right);normal=mote_normalize(cross(right,along));"
"radius=length(along)+(0.5f*max(length(record.right),length(record.tail_right)));}else{"
"normal=normal_at(axes,offset);radius=0.5f*(length(axes[0])+ length(axes[1]));"
"float farthest=mote_depth_of(center)+ dot(abs(mul(axes,mote_view.forward)),0.5f.xx);"
"bool _5=style.near_fade.y <= 0.0f;bool _6=false;if(!_5){_6=farthest >= style.near_fade.x;}else{_6=_5;"
"}shown=_6;}mote_image=float3(image.x*width,image.y,width);float3 _7=record.position;pass_particle(cell,"
"at_tail,_7,radius);float4 _8=shade_vertex(center,offset,normal,color);gl_Position=_8;return shown;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_page=stage_input.in_page;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_view0=mote_view0;"
"stage_output.mote_view1=mote_view1;stage_output.mote_view2=mote_view2;"
"stage_output.mote_view_weights=mote_view_weights;stage_output.mote_view_cells=mote_view_cells;"
"stage_output.mote_model_x=mote_model_x;stage_output.mote_model_y=mote_model_y;"
"stage_output.mote_model_z=mote_model_z;stage_output.mote_presence=mote_presence;"
"stage_output.mote_flags=mote_flags;stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;"
"stage_output.mote_tint=mote_tint;stage_output.mote_position=mote_position;"
"stage_output.mote_image=mote_image;return stage_output;}\n",
"static float4 gl_FragCoord;static int mote_flags;static float4 mote_view_cells;static float4 mote_view0;"
"static float3 mote_view_weights;static float4 mote_view1;static float4 mote_view2;"
"static float3 mote_model_x;static float3 mote_model_y;static float3 mote_model_z;"
"static float3 mote_position;static float4 mote_tint;static float3 mote_image;static float4 mote_cell;"
"static float4 mote_extra;static float mote_presence;static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float mote_presence : TEXCOORD6;"
"float4 mote_view0 : TEXCOORD7;float4 mote_view1 : TEXCOORD8;float4 mote_view2 : TEXCOORD9;"
"nointerpolation float3 mote_view_weights : TEXCOORD10;"
"nointerpolation float4 mote_view_cells : TEXCOORD11;nointerpolation float3 mote_model_x : TEXCOORD12;"
"nointerpolation float3 mote_model_y : TEXCOORD13;nointerpolation float3 mote_model_z : TEXCOORD14;"
"float4 gl_FragCoord : SV_Position;};\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_FragCoord=stage_input.gl_FragCoord;"
"gl_FragCoord.w=1.0 / gl_FragCoord.w;mote_flags=stage_input.mote_flags;"
"mote_view_cells=stage_input.mote_view_cells;mote_view0=stage_input.mote_view0;"
"mote_view_weights=stage_input.mote_view_weights;mote_view1=stage_input.mote_view1;"
"mote_view2=stage_input.mote_view2;mote_model_x=stage_input.mote_model_x;"
"mote_model_y=stage_input.mote_model_y;mote_model_z=stage_input.mote_model_z;"
"mote_position=stage_input.mote_position;mote_tint=stage_input.mote_tint;"
"mote_image=stage_input.mote_image;mote_cell=stage_input.mote_cell;mote_extra=stage_input.mote_extra;"
"mote_presence=stage_input.mote_presence;frag_main();SPIRV_Cross_Output stage_output;"
"stage_output.mote_result=mote_result;return stage_output;}\n",
"struct mote_swarm_params{float3 origin;float scale;float4 orientation;float3 box_origin;float outside;"
"float4 box_orientation;float3 box_low;float drag;float3 box_high;float stretch;float3 acceleration;"
"float size_scale;float3 shape_x;float shape;float3 shape_y;float surface;float3 shape_z;float radius;"
"float3 shape_from;float hole;float3 shape_to;float shape_length;float2 arc;float2 thickness;"
"float3 velocity_min;float cone_depth;float3 velocity_max;float fans;float3 cone_x;float spread;"
"float3 cone_y;float ends_size;float3 cone_z;float ends_rotation;float2 speed;float2 radial;float2 size;"
"float2 growth;float2 width;float2 height;float2 rotation;float2 spin;float4 color_min;float4 color_max;"
"float4 fade_min;float4 fade_max;float4 tint;float2 size_ramp;float2 width_ramp;float2 height_ramp;"
"float2 red_ramp;float2 green_ramp;float2 blue_ramp;float2 alpha_ramp;float2 batches;float3 right;"
"float facing;float3 up;float handedness;float3 viewer;float perspective;float2 pivot;float2 depths;"
"float plane;float yaw;float roll;float cap_height;float first_frame;float frames;float frames_a_second;"
"float frames_a_life;float frames_wrap;float frames_blend;float2 mirror;float2 key;float random_start;"
"float ends_color;};\n",
"cbuffer mote_source_block : MOTE_REGISTER(b2,space1){mote_swarm_params swarm : packoffset(c0);};\n",
"static float4 gl_Position;static int gl_VertexIndex;static int gl_InstanceIndex;static int mote_flags;"
"static float2 mote_uv;static float4 mote_tint;\n",
"struct SPIRV_Cross_Input{uint gl_VertexIndex : SV_VertexID;uint gl_InstanceIndex : SV_InstanceID;};\n",
"static Record record={0.0f.xxx,0.0f,0.0f.xxxx,uint2(0u,0u),0.0f.xxx,0.0f.xxx,0.0f.xxxx,0.0f.xxx,"
"0.0f.xxxx,0.0f.xxxx,0.0f.xx,0u};static mote_packed_style style={0.0f.xxx,0.0f,0.0f.xx,0.0f,0.0f,0.0f.xx,"
"0.0f.xx,0.0f,0.0f,0.0f,0.0f,0.0f.xx,0.0f,0.0f,0.0f,0.0f,0.0f.xx,0.0f.xxxx,0.0f.xx,0.0f,0.0f,0.0f.xx,"
"0.0f.xx,0.0f.xx,0.0f.xx};static uint seed=0u;static uint periods=0u;static float age=0.0f;"
"static float recent=0.0f;static float lifetime=0.0f;\n",
"uint4 table_words(int row){return mote_table.Load(int3(int2(row % 1024,row / 1024),0));}\n",
"int find_batch(int index){int first=int(swarm.batches.x);int count=(int(swarm.batches.y)- first)/ 8;"
"[loop] while(count > 1){int skipped=count >> 1;int middle=first +(skipped*8);"
"first=(int(table_words(middle).x)<= index)? middle : first;count -= skipped;}return first;}\n",
"float4 table_row(int row){return asfloat(table_words(row));}\n",
"uint from_halves(float2 low_and_high){return uint(low_and_high.x)|(uint(low_and_high.y)<< uint(16));}\n",
"float random_for(int id){return float(mix_bits(seed +(uint(id)* 2654435769u))>> uint(8))/ 16777216.0f;}\n",
"float random_in(float2 range,int id){float _0=0.0f;if(range.x == range.y){_0=range.x;}else{"
"_0=range.x +((range.y - range.x)* random_for(id));}return _0;}\n",
"float3 random_in_box(float3 low,float3 high,int id){if(all(bool3(low.x == high.x,low.y == high.y,"
"low.z == high.z))){return low;}return low +((high - low)* float3(random_for(id),random_for(id + 1),"
"random_for(id + 2)));}\n",
"float3 onto_face(float3 inside,float chooser,float far){float3 side=swarm.shape_to - swarm.shape_from;"
"float3 areas=side.yzx*side.zxy;float3 _0=0.0f.xxx;if(far < 0.5f){_0=swarm.shape_from;}else{"
"_0=swarm.shape_to;}float3 face=_0;float total=(areas.x + areas.y)+ areas.z;float area=chooser*total;"
"if(total == 0.0f){return inside;}if(area < areas.x){return float3(face.x,inside.yz);}float3 _1=0.0f.xxx;"
"if(area <(areas.x + areas.y)){_1=float3(inside.x,face.y,inside.z);}else{_1=float3(inside.xy,face.z);"
"}return _1;}\n",
"float2 cos_sin(float turns){float angle=(turns - floor(turns + 0.5f))* 6.2831855f;"
"return float2(cos(angle),sin(angle));}\n",
"float3 random_on_cap(float depth,int id){float down=random_for(id)* depth;"
"return float3(cos_sin(random_for(id + 1))* sqrt(down*(2.0f - down)),1.0f - down);}\n",
"float3 random_in_shape(){int shape=int(swarm.shape);if(shape == 0){return 0.0f.xxx;"
"}bool surface=swarm.surface > 0.0f;float3 u=random_in_box(0.0f.xxx,1.0f.xxx,9);"
"float3 span=swarm.shape_to - swarm.shape_from;if(shape == 7){return swarm.shape_from +(span*u.x);"
"}if((shape == 1)&&(!surface)){return swarm.shape_from +(span*u);}float2 more=float2(random_for(12),"
"random_for(13));if(shape == 1){return onto_face(swarm.shape_from +(span*u),more.x,more.y);"
"}float cube_root=max(u.z,max(more.x,more.y));float radius=swarm.radius;if((shape == 2)||(shape == 3)){"
"float _0=0.0f;if(surface){_0=radius;}else{_0=radius*cube_root;"
"}return random_on_cap((shape == 2)? 2.0f : 1.0f,9)* _0;}if(!surface){"
"radius=sqrt(lerp(swarm.hole*swarm.hole,radius*radius,u.x));}float2 around=cos_sin(lerp(swarm.arc.x,"
"swarm.arc.y,u.y))* radius;if(shape == 6){float _1=0.0f;if(surface){_1=sqrt(u.x);}else{_1=cube_root;"
"}return float3(around,swarm.shape_length)* _1;}return float3(around,lerp(swarm.thickness.x,"
"swarm.thickness.y,u.z));}\n",
"float3 random_velocity(float3 pos){float3 velocity=random_in_box(swarm.velocity_min,swarm.velocity_max,"
"14);if(any(bool2(swarm.speed.x != 0.0f.xx.x,swarm.speed.y != 0.0f.xx.y))){float3 _0=0.0f.xxx;"
"if(swarm.fans > 0.0f){_0=float3(cos_sin(random_in(float2(-1.0f,1.0f)* swarm.spread,17)),0.0f).yzx;}else{"
"_0=random_on_cap(swarm.cone_depth,17);}float3 dir=_0;velocity +=(mul(dir,float3x3(float3(swarm.cone_x),"
"float3(swarm.cone_y),float3(swarm.cone_z)))* random_in(swarm.speed,19));"
"}if(all(bool2(swarm.radial.x == 0.0f.xx.x,swarm.radial.y == 0.0f.xx.y))){return velocity;"
"}float3 _1=0.0f.xxx;if(length(pos)< 1e-09f){_1=random_on_cap(2.0f,21);}else{_1=mote_normalize(pos);"
"}float3 outward=_1;return velocity +(outward*random_in(swarm.radial,20));}\n",
"float3 drag_factors(float t){if(swarm.drag == 0.0f){return float3(1.0f,t,(0.5f*t)* t);"
"}float x=t*swarm.drag;float _0=0.0f;if(x < 40.0f){_0=exp(-x);}else{_0=0.0f;}float kept=_0;"
"float coast=(1.0f - kept)/ swarm.drag;if(x >= 0.5f){return float3(kept,coast,(t - coast)/ swarm.drag);"
"}float rest=1.0f -((x / 5.0f)*(1.0f -((x / 6.0f)*(1.0f -((x / 7.0f)*(1.0f -(x / 8.0f)))))));"
"float fall=(t*t)*(0.5f -((x / 6.0f)*(1.0f -((x / 4.0f)* rest))));return float3(kept,"
"t -(fall*swarm.drag),fall);}\n",
"float3 rotated(float4 by,float3 v){float3 twice=cross(by.xyz,v)* 2.0f;"
"return(v +(twice*by.w))+ cross(by.xyz,twice);}\n",
"float3 unrotated(float4 by,float3 v){return rotated(float4(-by.xyz,by.w),v);}\n",
"bool has_stayed_inside(float3 pos,float3 velocity,float3 accel,float3 factors){float3 turning=pos;"
"float3 now=(pos +(velocity*factors.y))+(accel*factors.z);float _0=0.0f;{"
"if((velocity[0]*accel[0])>= 0.0f){}else{float t=(-velocity[0])/ accel[0];float x=t*swarm.drag;"
"if(x < 0.01f){_0=t*(1.0f -(0.5f*x));}else{_0=log(1.0f + x)/ swarm.drag;}t=_0;"
"turning[0] += dot(float2(velocity[0],accel[0]),drag_factors(min(t,age)).yz);}}{"
"if((velocity[1]*accel[1])>= 0.0f){}else{float t=(-velocity[1])/ accel[1];float x=t*swarm.drag;"
"if(x < 0.01f){_0=t*(1.0f -(0.5f*x));}else{_0=log(1.0f + x)/ swarm.drag;}t=_0;"
"turning[1] += dot(float2(velocity[1],accel[1]),drag_factors(min(t,age)).yz);}}{"
"if((velocity[2]*accel[2])>= 0.0f){}else{float t=(-velocity[2])/ accel[2];float x=t*swarm.drag;"
"if(x < 0.01f){_0=t*(1.0f -(0.5f*x));}else{_0=log(1.0f + x)/ swarm.drag;}t=_0;"
"turning[2] += dot(float2(velocity[2],accel[2]),drag_factors(min(t,age)).yz);"
"}}float3 slack=(abs(swarm.box_low)+ abs(swarm.box_high))* 1e-06f;float3 _1=min(pos,min(turning,now));"
"float3 _2=swarm.box_low - slack;bool _3=all(bool3(_1.x >= _2.x,_1.y >= _2.y,_1.z >= _2.z));"
"bool _4=false;if(_3){float3 _5=max(pos,max(turning,now));float3 _6=swarm.box_high + slack;"
"_4=all(bool3(_5.x <= _6.x,_5.y <= _6.y,_5.z <= _6.z));}else{_4=_3;}return _4;}\n",
"float3 wrap_fraction(float3 rate){uint3 each=uint3((frac(rate*64.0f)* 16777216.0f)+ 0.5f.xxx);"
"return float3((each*periods.xxx)& uint3(16777215u,16777215u,16777215u))/ 16777216.0f.xxx;}\n",
"float3 wrapped(float3 start,float3 velocity,float3 accel,float3 factors){"
"float3 side=swarm.box_high - swarm.box_low;float3 per_side=step(1e-12f.xxx,side)/ max(side,1e-12f.xxx);"
"float3 moved=(velocity*factors.y)+(accel*factors.z);float3 past=0.0f.xxx;if(periods > 0u){"
"float3 _0=0.0f.xxx;if(swarm.drag > 0.0f){_0=accel / swarm.drag.xxx;}else{_0=velocity;}float3 steady=_0;"
"float3 _1=0.0f.xxx;if(swarm.drag > 0.0f){_1=(velocity - steady)* factors.y;}else{_1=accel*factors.z;"
"}moved=(steady*recent)+ _1;past=wrap_fraction(unrotated(swarm.box_orientation,steady)* per_side)* side;"
"}float3 local=unrotated(swarm.box_orientation,(start - swarm.box_origin)+ moved)+ past;"
"float3 wraps=floor((local - swarm.box_low)* per_side);float3 _2=min(wraps,0.0f.xxx);"
"bool3 _3=bool3(local.x > swarm.box_high.x,local.y > swarm.box_high.y,local.z > swarm.box_high.z);"
"wraps=float3(_3.x ? wraps.x : _2.x,_3.y ? wraps.y : _2.y,_3.z ? wraps.z : _2.z);"
"local=clamp(local -(wraps*side),swarm.box_low,swarm.box_high);"
"return swarm.box_origin + rotated(swarm.box_orientation,local);}\n",
"float ramp_at(float2 rows,float life){float4 piece=float4(0.0f,1.0f,0.0f,1.0f);int _0=int(rows.x);"
"[loop] for(int row=_0;row < int(rows.y);row++){piece=table_row(row);bool _1=life < piece.w;"
"bool _2=false;if(_1){_2=piece.x < piece.w;}else{_2=_1;}if(_2){break;"
"}}return piece.y +(piece.z*(clamp(life,piece.x,piece.w)- piece.x));}\n",
"float2 find_sides(float life,float scale){float2 sides=float2(random_in(swarm.width,3),"
"random_in(swarm.height,4))*(random_in(swarm.size,2)* scale);float growth=random_in(swarm.growth,"
"25)* scale;float _0=0.0f;if(swarm.ends_size > 0.0f){_0=(growth - sides.x)* life;}else{_0=growth*age;"
"}sides=max(sides + _0.xx,0.0f.xx);return(sides*float2(ramp_at(swarm.width_ramp,life),"
"ramp_at(swarm.height_ramp,life)))*(ramp_at(swarm.size_ramp,life)* swarm.size_scale);}\n",
"float find_turns(float life){float turns=random_in(swarm.rotation,23);float spin=random_in(swarm.spin,"
"24);float _0=0.0f;if(swarm.ends_rotation > 0.0f){_0=lerp(turns,spin,life);}else{"
"_0=(turns +(spin*recent))+ wrap_fraction(spin.xxx).x;}return _0;}\n",
"float4 random_color(float4 low,float4 high,int id){return float4(random_in_box(low.xyz,high.xyz,id),"
"random_in(float2(low.w,high.w),id + 3));}\n",
"float4 find_color(float life){float4 color=random_color(swarm.color_min,swarm.color_max,5);"
"float4 fade=random_color(swarm.fade_min,swarm.fade_max,26);float4 _0=0.0f.xxxx;"
"if(swarm.ends_color > 0.0f){_0=lerp(color,fade,life.xxxx);}else{_0=color +(fade*age);}color=clamp(_0,"
"0.0f.xxxx,1.0f.xxxx);color *= float4(ramp_at(swarm.red_ramp,life),ramp_at(swarm.green_ramp,life),"
"ramp_at(swarm.blue_ramp,life),ramp_at(swarm.alpha_ramp,life));return floor((clamp(color*swarm.tint,"
"0.0f.xxxx,1.0f.xxxx)* 255.0f)+ 0.5f.xxxx)/ 255.0f.xxxx;}\n",
"uint2 find_pose(float life,float turns){float played=clamp((age*swarm.frames_a_second)+(clamp(life,0.0f,"
"1.0f)* swarm.frames_a_life),0.0f,1000000000.0f);uint bits=mix_bits(seed ^ 2654435769u);"
"uint frames=uint(swarm.frames);uint first=uint(swarm.first_frame);"
"uint frame=uint(played)+((((bits >> uint(16))* frames)>> uint(16))* uint(swarm.random_start));"
"bool wraps=swarm.frames_wrap > 0.0f;uint _0=0u;if(wraps){_0=frame % frames;}else{_0=min(frame,"
"(frames - 1u));}frame=_0;uint _1=0u;if((frame + 1u)< frames){_1=frame + 1u;}else{_1=wraps ? 0u : frame;"
"}uint next=_1;uint fraction=uint(((frac(played)* swarm.frames_blend)* 255.0f)+ 0.5f);"
"float2 _2=float2(float(bits & 255u),float((bits >> uint(8))& 255u));float2 _3=swarm.mirror*256.0f;"
"uint2 mirror=uint2(bool2(_2.x < _3.x,_2.y < _3.y));"
"return uint2((uint((frac(turns)* 65536.0f)+ 0.5f)& 65535u)|((frame + first)<< uint(16)),"
"(((next + first)|(fraction << uint(16)))|(mirror.x << uint(24)))|(mirror.y << uint(25)));}\n",
"void face_quad(float3 position,float3 heading,float2 sides,float turns){int facing=int(swarm.facing);"
"float3 right=swarm.right;float3 up=swarm.up;if(((facing == 1)||(facing == 4))||(facing == 2)){"
"float3 _0=0.0f.xxx;if(facing == 2){_0=mote_normalize(heading);}else{_0=up;}float3 along=_0;"
"float3 look=mote_normalize((position*swarm.perspective)- swarm.viewer);float3 across=cross(look,along);"
"if(length(across)> 0.0001f){right=mote_normalize(across)* swarm.handedness;up=along;}if(facing == 4){"
"up=cross(right,look)* swarm.handedness;"
"}}float2 dir=cos_sin(swarm.plane +(turns*(swarm.yaw + swarm.roll)));if(swarm.roll > 0.0f){"
"record.right=(right*dir.x)+(up*dir.y);record.up=(up*dir.x)-(right*dir.y);}else{"
"record.right=(right*dir.x)+(cross(up,right)* dir.y);record.up=up;}record.right *= sides.x;"
"record.up *= sides.y;float2 _1=0.0f.xx;if(facing == 3){_1=float2(swarm.pivot.x,swarm.cap_height);}else{"
"_1=0.5f.xx;}float2 by=_1 - swarm.pivot;record.position +=((record.right*by.x)+(record.up*by.y));"
"if(facing == 3){record.up=cross(up,record.right)* swarm.handedness;}}\n",
"void shift_point(){float clip_w=mul(float4(record.position,1.0f),mote_view.view_projection).w;"
"float side=point_pixels()* max(clip_w,0.0f);record.position += mul((0.5f.xx - swarm.pivot)* side,"
"float2x3(float3(mote_view.pixel_right),float3(mote_view.pixel_up)));}\n",
"bool load_record(){int index=(gl_InstanceIndex*256)+(gl_VertexIndex >> 2);int batch=find_batch(index);"
"uint4 head=table_words(batch);float4 timing=table_row(batch + 1);float4 at=table_row(batch + 2);"
"float4 rotation=table_row(batch + 3);float4 lives=table_row(batch + 4);uint number=uint(index)- head.x;"
"uint id=head.y + number;uint key=from_halves(swarm.key);seed=mix_bits(mix_bits(id)+ key);"
"float rates=timing.y + sqrt(max((timing.y*timing.y)+((2.0f*timing.z)* float(number)),0.0f));"
"float _0=0.0f;if(rates > 0.0f){_0=(2.0f*float(number))/ rates;}else{_0=0.0f;}float later=_0;"
"periods=head.z;recent=timing.x - later;age=max((float(periods)* 64.0f)+ recent,0.0f);"
"lifetime=random_in(lives.xy,1);"
"bool kept=(float((key +(id*2654435769u))>> uint(8))/ 16777216.0f)< asfloat(head.w);"
"if(uint(index)>= from_halves(mote_draw.particle_count)){return false;}bool _1=!kept;bool _2=false;"
"if(!_1){_2=(lives.x < lives.y)&&(age > lifetime);}else{_2=_1;}if(_2){return false;"
"}float3 pos=mul(random_in_shape(),float3x3(float3(swarm.shape_x),float3(swarm.shape_y),"
"float3(swarm.shape_z)));float3 velocity=random_velocity(pos)* timing.w;float3 factors=drag_factors(age);"
"float3 drift=0.0f.xxx;int outside=int(swarm.outside);bool _3=outside == 2;bool _4=false;if(_3){"
"_4=!has_stayed_inside(pos,velocity,unrotated(rotation,swarm.acceleration),factors);}else{_4=_3;}if(_4){"
"return false;}float scale=at.w;float life=age / max(lifetime,1e-09f);if(lives.w > 0.0f){"
"float along=lives.z +(later*lives.w);at=lerp(table_row(batch + 5),at,along.xxxx);"
"rotation=normalize(lerp(table_row(batch + 6),rotation,along.xxxx));drift=table_row(batch + 7).xyz;"
"}pos=at.xyz +(rotated(rotation,pos)* at.w);velocity=drift +(rotated(rotation,velocity)* at.w);"
"float3 accel=swarm.acceleration*scale;float3 heading=(velocity*factors.x)+(accel*factors.y);"
"float3 _5=0.0f.xxx;if(outside == 3){_5=wrapped(pos,velocity,accel,factors);}else{"
"_5=(pos +(velocity*factors.y))+(accel*factors.z);}pos=_5;pos=swarm.origin +(rotated(swarm.orientation,"
"pos)* swarm.scale);float2 sides=find_sides(life,scale);"
"sides.y +=((swarm.stretch*length(heading))* swarm.scale);float turns=find_turns(life);"
"record.position=pos;record.size=sides.x;record.color=find_color(life);if((mote_flags & 32768)!= 0){"
"record.details.x=age;record.lives=min(life,1.0f).xx;record.seed=seed;}if((mote_flags & 4)!= 0){"
"record.pose=find_pose(life,turns);}if(int(style.geometry)== 2){bool3 _6=(dot(heading,"
"heading)> 1e-20f).xxx;face_quad(pos,rotated(swarm.orientation,float3(_6.x ? heading.x : velocity.x,"
"_6.y ? heading.y : velocity.y,_6.z ? heading.z : velocity.z)),sides,turns);}else{shift_point();"
"}float depth=mote_depth_of(record.position);bool _7=depth >= swarm.depths.x;bool _8=false;if(_7){"
"_8=depth < swarm.depths.y;}else{_8=_7;}return _8;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"gl_InstanceIndex=int(stage_input.gl_InstanceIndex);vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_flags=mote_flags;stage_output.mote_uv=mote_uv;"
"stage_output.mote_tint=mote_tint;return stage_output;}\n",
"static float4 gl_Position;static int gl_VertexIndex;static int gl_InstanceIndex;static int mote_flags;"
"static float4 mote_cell;static float4 mote_extra;static float4 mote_next;static float4 mote_contour;"
"static float4 mote_particle;static float4 mote_tint;static float3 mote_position;static float3 mote_grid;"
"static float3 mote_image;\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"gl_InstanceIndex=int(stage_input.gl_InstanceIndex);vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_flags=mote_flags;"
"stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;stage_output.mote_next=mote_next;"
"stage_output.mote_contour=mote_contour;stage_output.mote_particle=mote_particle;"
"stage_output.mote_tint=mote_tint;stage_output.mote_position=mote_position;"
"stage_output.mote_grid=mote_grid;stage_output.mote_image=mote_image;return stage_output;}\n",
"static float4 gl_Position;static int gl_VertexIndex;static uint in_style;static float4 in_position_size;"
"static float4 in_color;static uint2 in_pose;static float3 in_right;static float3 in_up;"
"static float4 in_uv;static float3 in_tail_right;static float4 in_tail_color;static int mote_flags;"
"static float4 in_details;static uint2 in_lives_seed;static float4 mote_cell;static float4 mote_extra;"
"static float4 mote_next;static float4 mote_contour;static float3 mote_lookup;"
"static float4 mote_particle;static float4 mote_normal;static float4 mote_tint;"
"static float3 mote_position;static float3 mote_grid;static float4 mote_rect;static float4 mote_page;"
"static float3 mote_image;\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float4 mote_next : TEXCOORD7;"
"nointerpolation float4 mote_contour : TEXCOORD8;nointerpolation float3 mote_grid : TEXCOORD9;"
"nointerpolation float4 mote_rect : TEXCOORD10;nointerpolation float4 mote_page : TEXCOORD11;"
"float4 mote_normal : TEXCOORD12;nointerpolation float3 mote_lookup : TEXCOORD13;"
"nointerpolation float4 mote_particle : TEXCOORD14;float4 gl_Position : SV_Position;};\n",
"int find_lights(float3 center,float radius){int lights=0;[loop] for(int i=0;"
"i < int(mote_view.light_count);i++){if(distance(mote_view.lights[i].position,"
"center)<(mote_view.lights[i].radius + radius)){lights |=(1 << i);}}return lights;}\n",
"void pass_particle(float4 cell,bool at_tail,float3 center,float radius){mote_cell=cell;"
"float2 _0=0.0f.xx;if(at_tail){_0=float2(record.lives.y,record.details.w);}else{_0=float2(record.lives.x,"
"record.details.z);}mote_extra=float4(1.0f,_0,0.0f);"
"float next_weight=(style.blend_frames*float((record.pose.y >> uint(16))& 255u))/ 255.0f;"
"mote_next=float4(find_cell(record.pose.y & 65535u).xy - cell.xy,next_weight,style.soft);"
"mote_contour=float4(style.contour,style.hole,style.contour_slopes);int _1=0;if(style.lit > 0.0f){"
"_1=find_lights(center,radius);}else{_1=0;}mote_lookup=float3(style.shading,float(_1));"
"mote_particle=float4(record.details.xy,float2(float(record.seed & 65535u),"
"float(record.seed >> uint(16)))/ 65536.0f.xx);}\n",
"float3 vertex_light(float3 normal){float lit=style.lit;bool _0=false;if(!false){_0=mote_lookup.z > 0.0f;"
"}else{_0=false;}bool per_pixel=_0;mote_normal=float4(normal,per_pixel ? lit : 0.0f);"
"lit -= mote_normal.w;if(lit <= 0.0f){return 1.0f.xxx;}float3 _1=0.0f.xxx;if((mote_flags & 32)!= 0){"
"_1=-mote_view.forward;}else{_1=normal;}return lerp(1.0f.xxx,mote_distant_light(_1),lit.xxx);}\n",
"float4 shade_vertex(float3 center,float3 offset,float3 normal,float4 straight){"
"float3 position=center + offset;float4 color=straight;float depth=mote_depth_of(position);"
"float shown=1.0f;if((int(mote_view.flags)& 4)!= 0){float3 _0=mote_from_srgb(color.xyz);color.x=_0.x;"
"color.y=_0.y;color.z=_0.z;}if(style.near_fade.y > 0.0f){"
"color.w *= clamp((depth - style.near_fade.x)/ max(style.near_fade.y - style.near_fade.x,1e-06f),0.0f,"
"1.0f);}float3 _1=vertex_light(normal);float4 _2=color;float3 _3=_2.xyz*_1;color.x=_3.x;color.y=_3.y;"
"color.z=_3.z;if((mote_flags & 16)!= 0){shown=fog_transmittance(position,depth);"
"}if((mote_flags & 2)!= 0){color.w *= shown;shown=1.0f;"
"}mote_tint=float4(color.xyz*((color.w*style.brightness)* shown),color.w);"
"float bias=style.depth_bias +(style.depth_bias_share*abs(depth));"
"bool perspective=!((int(mote_view.flags)& 1)!= 0);float _4=0.0f;if(depth > 0.0f){_4=min(bias / depth,"
"0.5f);}else{_4=0.0f;}float share=_4;"
"float3 biased=offset +(mote_toward_eye(position)*(perspective ? share : bias));"
"mote_position=center + biased;float _5=0.0f;if(perspective){_5=share*depth;}else{_5=bias;"
"}float2 _6=float2(shown,_5);mote_extra.x=_6.x;mote_extra.w=_6.y;float4 clip=mul(float4(center,1.0f),"
"mote_view.view_projection)+ mul(float4(biased,0.0f),mote_view.view_projection);float4 _7=0.0f.xxxx;"
"if((style.depth_bias != 0.0f)&& perspective){_7=clip /(1.0f - share).xxxx;}else{_7=clip;}return _7;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_style=stage_input.in_style;in_position_size=stage_input.in_position_size;"
"in_color=stage_input.in_color;in_pose=stage_input.in_pose;in_right=stage_input.in_right;"
"in_up=stage_input.in_up;in_uv=stage_input.in_uv;in_tail_right=stage_input.in_tail_right;"
"in_tail_color=stage_input.in_tail_color;in_details=stage_input.in_details;"
"in_lives_seed=stage_input.in_lives_seed;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_flags=mote_flags;"
"stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;stage_output.mote_next=mote_next;"
"stage_output.mote_contour=mote_contour;stage_output.mote_lookup=mote_lookup;"
"stage_output.mote_particle=mote_particle;stage_output.mote_normal=mote_normal;"
"stage_output.mote_tint=mote_tint;stage_output.mote_position=mote_position;"
"stage_output.mote_grid=mote_grid;stage_output.mote_rect=mote_rect;stage_output.mote_page=mote_page;"
"stage_output.mote_image=mote_image;return stage_output;}\n",
"static float4 gl_FragCoord;static int mote_flags;static float3 mote_grid;static float4 mote_rect;"
"static float4 mote_page;static float4 mote_contour;static float4 mote_tint;static float4 mote_next;"
"static float3 mote_position;static float4 mote_normal;static float4 mote_extra;"
"static float3 mote_lookup;static float3 mote_image;static float4 mote_cell;static float4 mote_particle;"
"static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float4 mote_next : TEXCOORD7;"
"nointerpolation float4 mote_contour : TEXCOORD8;nointerpolation float3 mote_grid : TEXCOORD9;"
"nointerpolation float4 mote_rect : TEXCOORD10;nointerpolation float4 mote_page : TEXCOORD11;"
"float4 mote_normal : TEXCOORD12;nointerpolation float3 mote_lookup : TEXCOORD13;"
"nointerpolation float4 mote_particle : TEXCOORD14;float4 gl_FragCoord : SV_Position;};\n",
"float4 mote_lit_tint(float depth){float4 tint=mote_tint;if(mote_normal.w > 0.0f){float3 _0=0.0f.xxx;"
"if(false){_0=mote_normalize(mote_normal.xyz);}else{_0=mote_normal.xyz;}float3 normal=_0;"
"if((mote_flags & 32)!= 0){normal=-mote_view.forward;"
"}float3 unbiased=mote_position +(mote_ray(depth)* mote_extra.w);float4 _1=tint;"
"float3 _2=_1.xyz*lerp(1.0f.xxx,mote_light_at(unbiased,normal,int(mote_lookup.z)),mote_normal.w.xxx);"
"tint.x=_2.x;tint.y=_2.y;tint.z=_2.z;}return tint;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_FragCoord=stage_input.gl_FragCoord;"
"gl_FragCoord.w=1.0 / gl_FragCoord.w;mote_flags=stage_input.mote_flags;mote_grid=stage_input.mote_grid;"
"mote_rect=stage_input.mote_rect;mote_page=stage_input.mote_page;mote_contour=stage_input.mote_contour;"
"mote_tint=stage_input.mote_tint;mote_next=stage_input.mote_next;mote_position=stage_input.mote_position;"
"mote_normal=stage_input.mote_normal;mote_extra=stage_input.mote_extra;"
"mote_lookup=stage_input.mote_lookup;mote_image=stage_input.mote_image;mote_cell=stage_input.mote_cell;"
"mote_particle=stage_input.mote_particle;frag_main();SPIRV_Cross_Output stage_output;"
"stage_output.mote_result=mote_result;return stage_output;}\n",
"static float4 gl_Position;static int gl_VertexIndex;static uint in_style;static float4 in_position_size;"
"static float4 in_color;static uint2 in_pose;static float3 in_right;static float3 in_up;"
"static float4 in_uv;static float3 in_tail_right;static float4 in_tail_color;static int mote_flags;"
"static float4 in_details;static uint2 in_lives_seed;static float4 mote_cell;static float4 mote_extra;"
"static float4 mote_next;static float4 mote_contour;static float3 mote_lookup;"
"static float4 mote_particle;static float4 mote_normal;static float4 mote_tint;"
"static float3 mote_position;static float3 mote_grid;static float3 mote_image;\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float4 mote_next : TEXCOORD7;"
"nointerpolation float4 mote_contour : TEXCOORD8;nointerpolation float3 mote_grid : TEXCOORD9;"
"float4 mote_normal : TEXCOORD12;nointerpolation float3 mote_lookup : TEXCOORD13;"
"nointerpolation float4 mote_particle : TEXCOORD14;float4 gl_Position : SV_Position;};\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_style=stage_input.in_style;in_position_size=stage_input.in_position_size;"
"in_color=stage_input.in_color;in_pose=stage_input.in_pose;in_right=stage_input.in_right;"
"in_up=stage_input.in_up;in_uv=stage_input.in_uv;in_tail_right=stage_input.in_tail_right;"
"in_tail_color=stage_input.in_tail_color;in_details=stage_input.in_details;"
"in_lives_seed=stage_input.in_lives_seed;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_flags=mote_flags;"
"stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;stage_output.mote_next=mote_next;"
"stage_output.mote_contour=mote_contour;stage_output.mote_lookup=mote_lookup;"
"stage_output.mote_particle=mote_particle;stage_output.mote_normal=mote_normal;"
"stage_output.mote_tint=mote_tint;stage_output.mote_position=mote_position;"
"stage_output.mote_grid=mote_grid;stage_output.mote_image=mote_image;return stage_output;}\n",
"static float4 gl_FragCoord;static int mote_flags;static float3 mote_grid;static float4 mote_contour;"
"static float4 mote_tint;static float4 mote_next;static float3 mote_position;static float4 mote_normal;"
"static float4 mote_extra;static float3 mote_lookup;static float3 mote_image;static float4 mote_cell;"
"static float4 mote_particle;static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float4 mote_next : TEXCOORD7;"
"nointerpolation float4 mote_contour : TEXCOORD8;nointerpolation float3 mote_grid : TEXCOORD9;"
"float4 mote_normal : TEXCOORD12;nointerpolation float3 mote_lookup : TEXCOORD13;"
"nointerpolation float4 mote_particle : TEXCOORD14;float4 gl_FragCoord : SV_Position;};\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_FragCoord=stage_input.gl_FragCoord;"
"gl_FragCoord.w=1.0 / gl_FragCoord.w;mote_flags=stage_input.mote_flags;mote_grid=stage_input.mote_grid;"
"mote_contour=stage_input.mote_contour;mote_tint=stage_input.mote_tint;mote_next=stage_input.mote_next;"
"mote_position=stage_input.mote_position;mote_normal=stage_input.mote_normal;"
"mote_extra=stage_input.mote_extra;mote_lookup=stage_input.mote_lookup;mote_image=stage_input.mote_image;"
"mote_cell=stage_input.mote_cell;mote_particle=stage_input.mote_particle;frag_main();"
"SPIRV_Cross_Output stage_output;stage_output.mote_result=mote_result;return stage_output;}\n",
"static float4 gl_Position;static int gl_VertexIndex;static int gl_InstanceIndex;static int mote_flags;"
"static float4 mote_cell;static float4 mote_extra;static float4 mote_next;static float4 mote_contour;"
"static float3 mote_lookup;static float4 mote_particle;static float4 mote_normal;static float4 mote_tint;"
"static float3 mote_position;static float3 mote_grid;static float3 mote_image;\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"gl_InstanceIndex=int(stage_input.gl_InstanceIndex);vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_flags=mote_flags;"
"stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;stage_output.mote_next=mote_next;"
"stage_output.mote_contour=mote_contour;stage_output.mote_lookup=mote_lookup;"
"stage_output.mote_particle=mote_particle;stage_output.mote_normal=mote_normal;"
"stage_output.mote_tint=mote_tint;stage_output.mote_position=mote_position;"
"stage_output.mote_grid=mote_grid;stage_output.mote_image=mote_image;return stage_output;}\n",
"static float4 gl_Position;static int gl_VertexIndex;static uint in_page;static float mote_presence;"
"static int mote_flags;static float4 mote_cell;static float4 mote_extra;static float4 mote_next;"
"static float4 mote_contour;static float3 mote_lookup;static float4 mote_normal;static float4 mote_tint;"
"static float3 mote_position;static float3 mote_grid;static float3 mote_image;\n",
"struct SPIRV_Cross_Output{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float mote_presence : TEXCOORD6;"
"nointerpolation float4 mote_next : TEXCOORD7;nointerpolation float4 mote_contour : TEXCOORD8;"
"nointerpolation float3 mote_grid : TEXCOORD9;float4 mote_normal : TEXCOORD12;"
"nointerpolation float3 mote_lookup : TEXCOORD13;float4 gl_Position : SV_Position;};\n",
"void pass_particle(float4 cell,bool at_tail,float3 center,float radius){mote_cell=cell;"
"float2 _0=0.0f.xx;if(at_tail){_0=float2(record.lives.y,record.details.w);}else{_0=float2(record.lives.x,"
"record.details.z);}mote_extra=float4(1.0f,_0,0.0f);"
"float next_weight=(style.blend_frames*float((record.pose.y >> uint(16))& 255u))/ 255.0f;"
"mote_next=float4(find_cell(record.pose.y & 65535u).xy - cell.xy,next_weight,style.soft);"
"mote_contour=float4(style.contour,style.hole,style.contour_slopes);int _1=0;if(style.lit > 0.0f){"
"_1=find_lights(center,radius);}else{_1=0;}mote_lookup=float3(style.shading,float(_1));}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_page=stage_input.in_page;vert_main();SPIRV_Cross_Output stage_output;"
"stage_output.gl_Position=gl_Position;stage_output.mote_presence=mote_presence;"
"stage_output.mote_flags=mote_flags;stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;"
"stage_output.mote_next=mote_next;stage_output.mote_contour=mote_contour;"
"stage_output.mote_lookup=mote_lookup;stage_output.mote_normal=mote_normal;"
"stage_output.mote_tint=mote_tint;stage_output.mote_position=mote_position;"
"stage_output.mote_grid=mote_grid;stage_output.mote_image=mote_image;return stage_output;}\n",
"static float4 gl_FragCoord;static int mote_flags;static float3 mote_grid;static float4 mote_contour;"
"static float4 mote_tint;static float4 mote_next;static float3 mote_position;static float4 mote_normal;"
"static float4 mote_extra;static float3 mote_lookup;static float3 mote_image;static float4 mote_cell;"
"static float mote_presence;static float4 mote_result;\n",
"struct SPIRV_Cross_Input{nointerpolation int mote_flags : TEXCOORD0;float4 mote_tint : TEXCOORD1;"
"float3 mote_image : TEXCOORD2;float3 mote_position : TEXCOORD3;float4 mote_extra : TEXCOORD4;"
"nointerpolation float4 mote_cell : TEXCOORD5;nointerpolation float mote_presence : TEXCOORD6;"
"nointerpolation float4 mote_next : TEXCOORD7;nointerpolation float4 mote_contour : TEXCOORD8;"
"nointerpolation float3 mote_grid : TEXCOORD9;float4 mote_normal : TEXCOORD12;"
"nointerpolation float3 mote_lookup : TEXCOORD13;float4 gl_FragCoord : SV_Position;};\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_FragCoord=stage_input.gl_FragCoord;"
"gl_FragCoord.w=1.0 / gl_FragCoord.w;mote_flags=stage_input.mote_flags;mote_grid=stage_input.mote_grid;"
"mote_contour=stage_input.mote_contour;mote_tint=stage_input.mote_tint;mote_next=stage_input.mote_next;"
"mote_position=stage_input.mote_position;mote_normal=stage_input.mote_normal;"
"mote_extra=stage_input.mote_extra;mote_lookup=stage_input.mote_lookup;mote_image=stage_input.mote_image;"
"mote_cell=stage_input.mote_cell;mote_presence=stage_input.mote_presence;frag_main();"
"SPIRV_Cross_Output stage_output;stage_output.mote_result=mote_result;return stage_output;}\n",
"struct mote_shaded{float opacity;float4 edge;float3 factor;float3 added;float3 rim;float3 glow;"
"float2 displacement;};\n",
"static const mote_shaded mote_constant0={1.0f,0.0f.xxxx,1.0f.xxx,0.0f.xxx,0.0f.xxx,0.0f.xxx,0.0f.xx};\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);"
"Texture2D<float4> mote_image1 : MOTE_REGISTER(t2,space2);"
"SamplerState _mote_image1_sampler : MOTE_REGISTER(s2,space2);"
"Texture2D<float4> mote_image2 : MOTE_REGISTER(t3,space2);"
"SamplerState _mote_image2_sampler : MOTE_REGISTER(s3,space2);"
"Texture2D<float4> mote_image3 : MOTE_REGISTER(t4,space2);"
"SamplerState _mote_image3_sampler : MOTE_REGISTER(s4,space2);"
"Texture2D<float4> mote_scene_depth : MOTE_REGISTER(t0,space2);"
"SamplerState _mote_scene_depth_sampler : MOTE_REGISTER(s0,space2);"
"Texture2D<uint4> mote_shadings : MOTE_REGISTER(t5,space2);\n",
"static float4 gl_FragCoord;static int mote_flags;static float3 mote_grid;static float4 mote_rect;"
"static float4 mote_page;static float4 mote_contour;static float4 mote_tint;static float4 mote_next;"
"static float3 mote_position;static float3 mote_lookup;static float4 mote_particle;"
"static float4 mote_cell;static float4 mote_normal;static float4 mote_extra;static float3 mote_image;"
"static float4 mote_result;\n",
"float2 mote_mod2(float2 x,float2 y){return x - y*floor(x / y);}\n",
"float4 mote_shading_texel(int number){"
"return asfloat(mote_shadings.Load(int3(int2(mote_lookup.xy)+ int2(number,0),0)));}\n",
"float4 mote_curve_at(int first,float t){float at=clamp(t,0.0f,1.0f)* 32.0f;float before=min(floor(at),"
"31.0f);return lerp(mote_shading_texel(first + int(before)),mote_shading_texel((first + int(before))+ 1),"
"(at - before).xxxx);}\n",
"float4 mote_layer_transform(int layer,float slide){int first=layer*6;"
"float4 still=mote_shading_texel(first);float4 moving=mote_shading_texel(first + 1);"
"float2 random=mote_shading_texel(first + 2).xy*mote_particle.zw;"
"float4 varied=mote_shading_texel(first + 5)* mote_particle.wzwz;return float4(still.xy + varied.xy,"
"((still.zw +((moving.xy + varied.zw)* mote_particle.x))+(moving.zw*slide))+ random);}\n",
"bool2 mote_has_bits(int flags,int for_u){return bool2((flags & for_u)!= 0,(flags &(for_u << 1))!= 0);}\n",
"float2 mote_wrap(float2 at,int flags){float2 _0=clamp(at,0.0f.xx,1.0f.xx);float2 _1=frac(at);"
"bool2 _2=mote_has_bits(flags,262144);float2 repeated=float2(_2.x ? _1.x : _0.x,_2.y ? _1.y : _0.y);"
"float2 _3=1.0f.xx - abs(mote_mod2(at,2.0f.xx)- 1.0f.xx);bool2 _4=mote_has_bits(flags,1048576);"
"return float2(_4.x ? _3.x : repeated.x,_4.y ? _3.y : repeated.y);}\n",
"int2 mote_image_size(mote_source source){int2 size=int2(source.rect.zw);if((source.flags & 8192)!= 0){"
"if(source.page.w == 0.0f){uint _0_dummy_parameter;size=int2(spvTextureSize(mote_image0,uint(0),"
"_0_dummy_parameter));}if(source.page.w == 1.0f){uint _1_dummy_parameter;"
"size=int2(spvTextureSize(mote_image1,uint(0),_1_dummy_parameter));}if(source.page.w == 2.0f){"
"uint _2_dummy_parameter;size=int2(spvTextureSize(mote_image2,uint(0),_2_dummy_parameter));"
"}if(source.page.w == 3.0f){uint _3_dummy_parameter;size=int2(spvTextureSize(mote_image3,uint(0),"
"_3_dummy_parameter));}}return size;}\n",
"float4 mote_sample_levels(mote_source source,float2 at,float2 inside,float2 dx,float2 dy){"
"int2 size=mote_image_size(source);float2 grid=source.grid.xy;float last=source.grid.z;"
"if((source.flags & 8192)!= 0){last=mote_last_host_level(size,int2(grid));"
"}float2 cell=floor(inside*grid);if(!((source.flags & 8192)!= 0)){cell=clamp(cell,0.0f.xx,"
"grid - 1.0f.xx);}float lod=min(mote_find_lod(dx,dy,float2(size)),last);bool _0=false;if(true){"
"_0=!((source.flags & 16448)!= 0);}else{_0=true;}bool whole=_0;float _1=0.0f;if(whole){_1=lod;}else{"
"_1=floor(lod);}float first=_1;int count=(first < lod)? 2 : 1;float4 sum=0.0f.xxxx;float2 _2=0.0f.xx;"
"[loop] for(int i=0;i < count;i++){float level=first + float(i);float weight=1.0f - abs(lod - level);"
"float2 side=float2(max((size >> int(level).xx),int2(1,1)));float2 wanted=at*side;"
"float4 edges=float4(cell,cell + 1.0f.xx);"
"edges=floor(((((side.xyxy*2.0f)* edges)+ grid.xyxy)- 0.5f.xxxx)/(grid.xyxy*2.0f));if(whole){_2=wanted;"
"}else{_2=min(max(wanted,edges.xy + 0.5f.xx),edges.zw - 0.5f.xx);}float2 texels=_2;"
"float2 _3=edges.zw - 0.5f.xx;float2 _4=edges.xy + 0.5f.xx;bool2 _5=bool2(wanted.x > texels.x,"
"wanted.y > texels.y);float2 opposite=float2(_5.x ? _4.x : _3.x,_5.y ? _4.y : _3.y);"
"float2 share=min(abs(wanted - texels),0.5f.xx)* float2(mote_has_bits(source.flags,262144));"
"int across=int(share.x > 0.0f);int reads=((share.y > 0.0f)? 2 : 1)<< across;[loop] for(int read=0;"
"read < reads;read++){bool2 is_opposite=bool2((read & across)!= 0,(read >> across)!= 0);"
"float2 _6=1.0f.xx - share;float2 weights=float2(is_opposite.x ? share.x : _6.x,"
"is_opposite.y ? share.y : _6.y);sum +=(mote_read_texels(source,"
"float2(is_opposite.x ? opposite.x : texels.x,is_opposite.y ? opposite.y : texels.y),side,"
"level)*((weight*weights.x)* weights.y));}}return sum;}\n",
"float4 mote_read_layer(int layer,float2 quad,float2 dx,float2 dy,float slide){int first=layer*6;"
"float2 flags_and_key=mote_shading_texel(first + 2).zw;float4 page=mote_shading_texel(first + 4);"
"float4 transform=mote_layer_transform(layer,slide);int flags=int(flags_and_key.x);mote_source _0={flags,"
"float3(1.0f,1.0f,page.w),mote_shading_texel(first + 3),float4(page.xyz,"
"mote_find_slot(flags_and_key.y))};mote_source source=_0;"
"float2 at=mote_wrap((quad*transform.xy)+ transform.zw,flags);"
"bool upside_down=(mote_cell.w < 0.0f)!=((mote_flags & 2048)!= 0);float2 _1=1.0f.xx - at;"
"bool2 _2=bool2(mote_cell.z < 0.0f,upside_down !=((flags & 2048)!= 0));at=float2(_2.x ? _1.x : at.x,"
"_2.y ? _1.y : at.y);float4 texel=mote_sample_levels(source,at,0.5f.xx,dx*transform.xy,dy*transform.xy);"
"float _3=0.0f;if((flags & 512)!= 0){_3=texel.w;}else{_3=1.0f;}return float4(texel.xyz*_3,texel.w);}\n",
"void mote_add_overlay(inout float4 texel,inout mote_shaded shaded){"
"float4 weights=mote_shading_texel(37);if((int(mote_view.flags)& 4)!= 0){float _0=texel.w;"
"float3 _1=mote_from_srgb(texel.xyz / max(texel.w,1e-06f).xxx)* _0;texel.x=_1.x;texel.y=_1.y;"
"texel.z=_1.z;}shaded.factor=(weights.x +(weights.y*texel.w)).xxx +(texel.xyz*weights.z);"
"shaded.added=texel.xyz*weights.w;}\n",
"void mote_add_rim(inout mote_shaded shaded){float4 rim=mote_shading_texel(32);"
"float3 opacity=mote_shading_texel(33).xyz;float facing=abs(dot(mote_normalize(mote_normal.xyz),"
"mote_normalize(mote_toward_eye(mote_position))));float amount=pow(max(1.0f - pow(max(facing,1e-30f),"
"opacity.z),1e-30f),rim.w);float3 tint=lerp(mote_shading_texel(35).xyz,mote_shading_texel(36).xyz,"
"amount.xxx);shaded.factor *= tint;shaded.added *= tint;shaded.rim=lerp(mote_shading_texel(34).xyz,"
"rim.xyz,amount.xxx);shaded.opacity *= lerp(opacity.x,opacity.y,amount);}\n",
"void mote_erode(float height,float amount,float2 softness_and_edge,bool is_cutoff,"
"inout mote_shaded shaded){float softness=softness_and_edge.x;float edge_width=softness_and_edge.y;"
"float above=(height + edge_width)-(amount*((1.0f + softness)+ edge_width));float _0=0.0f;"
"if(amount >= 1.0f){_0=0.0f;}else{_0=clamp(1.0f +(above / max(softness,1e-06f)),0.0f,1.0f);"
"}shaded.opacity *= _0;if(edge_width <= 0.0f){return;}shaded.edge=mote_shading_texel(31);float _1=0.0f;"
"if(is_cutoff){_1=step(above,edge_width);}else{_1=clamp(1.0f -(above / edge_width),0.0f,1.0f);"
"}shaded.edge.w *= _1;}\n",
"float4 mote_apply_shading(float2 quad,float gap,inout float2 uv,inout mote_shaded shaded){float _0=0.0f;"
"if((mote_flags & 131072)!= 0){_0=mote_extra.z;}else{_0=quad.y;}float2 at=float2(quad.x,_0);"
"float2 quad_dx=ddx(quad);float2 quad_dy=ddy(quad);float2 dx=ddx(at);float2 dy=ddy(at);"
"shaded=mote_constant0;float4 head=0.0f.xxxx;float4 curves=0.0f.xxxx;float height=0.0f;"
"if((mote_flags & 65536)!= 0){head=mote_shading_texel(30);curves=mote_curve_at(39,mote_extra.y);"
"float4 transform=mote_layer_transform(0,curves.x);if((int(head.x)& 512)!= 0){"
"float4 animated=mote_curve_at(105,mote_extra.y);transform=float4(transform.xy*animated.xy,"
"transform.zw + animated.zw);}at=(at*transform.xy)+ transform.zw;dx *= transform.xy;dy *= transform.xy;"
"int _1=int(head.x)& 30;int _2=0;int _3=0;[loop] for(int left=_1;left != 0;left &=(left - 1)){"
"if((left & 2)!= 0){_2=1;}else{if((left & 4)!= 0){_3=2;}else{_3=((left & 8)!= 0)? 3 : 4;}_2=_3;"
"}int layer=_2;float4 value=mote_read_layer(layer,quad,quad_dx,quad_dy,curves.x);if(layer == 1){"
"at +=(((value.xy*2.0f)- value.w.xx)* curves.y);}if(layer == 2){shaded.opacity=value.x;}if(layer == 3){"
"height=value.x;}if(layer == 4){float4 param=value;mote_shaded param_1=shaded;mote_add_overlay(param,"
"param_1);shaded=param_1;}}}if((mote_flags & 851968)!= 0){at=mote_wrap(at,mote_flags);"
"}uv=mote_cell.xy +(mote_cell.zw*at);float4 texel=mote_texel_in(uv,mote_cell.xy +(mote_cell.zw*0.5f),"
"dx*mote_cell.zw,dy*mote_cell.zw);int features=int(head.x);if((features & 128)!= 0){"
"mote_shaded param_2=shaded;mote_add_rim(param_2);shaded=param_2;}if((features & 8)== 0){height=texel.w;"
"}bool is_cutoff=(features & 256)!= 0;if(is_cutoff){height *=(mote_tint.w*shaded.opacity);"
"}if((features & 32)!= 0){mote_shaded param_3=shaded;mote_erode(height,curves.z,head.yz,is_cutoff,"
"param_3);shaded=param_3;}if(head.w > 0.0f){"
"shaded.glow=mote_shading_texel(38).xyz*max(1.0f -(abs(gap)/ head.w),0.0f);}float red=texel.x;"
"if((features & 64)!= 0){float4 ramp=mote_curve_at(72,red);float3 _4=0.0f.xxx;"
"if((int(mote_view.flags)& 4)!= 0){_4=mote_from_srgb(ramp.xyz);}else{_4=ramp.xyz;}texel=float4(_4,"
"1.0f)*(ramp.w*texel.w);}return texel;}\n",
"float4 mote_finish_shading(float4 color,float shown,mote_shaded shaded){float weight=color.w*shown;"
"float3 rgb=(color.xyz*shaded.factor)+(shaded.added*weight);rgb=max(lerp(rgb,shaded.edge.xyz*weight,"
"shaded.edge.w.xxx)+(shaded.rim*weight),0.0f.xxx);return float4(rgb,color.w)* min(shaded.opacity,"
"1.0f / max(color.w,1e-06f));}\n",
"float4 mote_find_color(){float2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1e-30f),0.0f,1.0f);}float2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"float4 tint=mote_lit_tint(depth);float4 particle=0.0f.xxxx;float2 param=0.0f.xx;mote_shaded param_1={"
"0.0f,0.0f.xxxx,0.0f.xxx,0.0f.xxx,0.0f.xxx,0.0f.xxx,0.0f.xx};float4 _0=mote_apply_shading(quad,gap,param,"
"param_1);uv=param;mote_shaded shaded=param_1;float4 texel=_0;particle=mote_particle;MoteFragment _1={"
"texel,tint,uv,quad,mote_position,depth,gap,mote_view.time,particle.x,mote_extra.y,particle.z,"
"particle.y};MoteFragment param_2=_1;float4 color=shade(param_2);color=mote_finish_shading(color,shown,"
"shaded);float _2=color.w;float4 _3=color;float3 _4=_3.xyz +(mote_view.fog_color*((1.0f - shown)* _2));"
"color.x=_4.x;color.y=_4.y;color.z=_4.z;if(mote_next.w > 0.0f){color *= clamp(gap / mote_next.w,0.0f,"
"1.0f);}float _5=0.0f;if(false){_5=color.w;}else{_5=1.0f;}float4 _6=color;"
"float3 _7=_6.xyz +(shaded.glow*((tint.w*shown)* _5));color.x=_7.x;color.y=_7.y;color.z=_7.z;"
"float _8=0.0f;if((mote_flags & 1)!= 0){_8=0.0f;}else{_8=color.w;}return float4(color.xyz,_8);}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_FragCoord=stage_input.gl_FragCoord;"
"gl_FragCoord.w=1.0 / gl_FragCoord.w;mote_flags=stage_input.mote_flags;mote_grid=stage_input.mote_grid;"
"mote_rect=stage_input.mote_rect;mote_page=stage_input.mote_page;mote_contour=stage_input.mote_contour;"
"mote_tint=stage_input.mote_tint;mote_next=stage_input.mote_next;mote_position=stage_input.mote_position;"
"mote_lookup=stage_input.mote_lookup;mote_particle=stage_input.mote_particle;"
"mote_cell=stage_input.mote_cell;mote_normal=stage_input.mote_normal;mote_extra=stage_input.mote_extra;"
"mote_image=stage_input.mote_image;frag_main();SPIRV_Cross_Output stage_output;"
"stage_output.mote_result=mote_result;return stage_output;}\n",
"float mote_find_slot(float key){float slot=-1.0f;for(int i=0;i < 2;i++){float4 _0=key.xxxx;"
"slot += dot(float4(bool4(mote_draw.texture_keys[i].x == _0.x,mote_draw.texture_keys[i].y == _0.y,"
"mote_draw.texture_keys[i].z == _0.z,mote_draw.texture_keys[i].w == _0.w)),float4(1.0f,2.0f,3.0f,"
"4.0f)+ float(4*i).xxxx);}return slot;}\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);"
"Texture2D<float4> mote_image1 : MOTE_REGISTER(t2,space2);"
"SamplerState _mote_image1_sampler : MOTE_REGISTER(s2,space2);"
"Texture2D<float4> mote_image2 : MOTE_REGISTER(t3,space2);"
"SamplerState _mote_image2_sampler : MOTE_REGISTER(s3,space2);"
"Texture2D<float4> mote_image3 : MOTE_REGISTER(t4,space2);"
"SamplerState _mote_image3_sampler : MOTE_REGISTER(s4,space2);"
"Texture2D<float4> mote_image4 : MOTE_REGISTER(t5,space2);"
"SamplerState _mote_image4_sampler : MOTE_REGISTER(s5,space2);"
"Texture2D<float4> mote_image5 : MOTE_REGISTER(t6,space2);"
"SamplerState _mote_image5_sampler : MOTE_REGISTER(s6,space2);"
"Texture2D<float4> mote_image6 : MOTE_REGISTER(t7,space2);"
"SamplerState _mote_image6_sampler : MOTE_REGISTER(s7,space2);"
"Texture2D<float4> mote_image7 : MOTE_REGISTER(t8,space2);"
"SamplerState _mote_image7_sampler : MOTE_REGISTER(s8,space2);"
"Texture2D<float4> mote_scene_depth : MOTE_REGISTER(t0,space2);"
"SamplerState _mote_scene_depth_sampler : MOTE_REGISTER(s0,space2);"
"Texture2D<uint4> mote_shadings : MOTE_REGISTER(t9,space2);\n",
"int2 mote_image_size(mote_source source){int2 size=int2(source.rect.zw);if((source.flags & 8192)!= 0){"
"if(source.page.w == 0.0f){uint _0_dummy_parameter;size=int2(spvTextureSize(mote_image0,uint(0),"
"_0_dummy_parameter));}if(source.page.w == 1.0f){uint _1_dummy_parameter;"
"size=int2(spvTextureSize(mote_image1,uint(0),_1_dummy_parameter));}if(source.page.w == 2.0f){"
"uint _2_dummy_parameter;size=int2(spvTextureSize(mote_image2,uint(0),_2_dummy_parameter));"
"}if(source.page.w == 3.0f){uint _3_dummy_parameter;size=int2(spvTextureSize(mote_image3,uint(0),"
"_3_dummy_parameter));}if(source.page.w == 4.0f){uint _4_dummy_parameter;"
"size=int2(spvTextureSize(mote_image4,uint(0),_4_dummy_parameter));}if(source.page.w == 5.0f){"
"uint _5_dummy_parameter;size=int2(spvTextureSize(mote_image5,uint(0),_5_dummy_parameter));"
"}if(source.page.w == 6.0f){uint _6_dummy_parameter;size=int2(spvTextureSize(mote_image6,uint(0),"
"_6_dummy_parameter));}if(source.page.w == 7.0f){uint _7_dummy_parameter;"
"size=int2(spvTextureSize(mote_image7,uint(0),_7_dummy_parameter));}}return size;}\n",
"float4 mote_read_level(mote_source source,float2 at,float level){float4 texel=1.0f.xxxx;"
"[branch] if(source.page.w == 0.0f){texel=mote_image0.SampleLevel(_mote_image0_sampler,at,level);"
"}[branch] if(source.page.w == 1.0f){texel=mote_image1.SampleLevel(_mote_image1_sampler,at,level);"
"}[branch] if(source.page.w == 2.0f){texel=mote_image2.SampleLevel(_mote_image2_sampler,at,level);"
"}[branch] if(source.page.w == 3.0f){texel=mote_image3.SampleLevel(_mote_image3_sampler,at,level);"
"}[branch] if(source.page.w == 4.0f){texel=mote_image4.SampleLevel(_mote_image4_sampler,at,level);"
"}[branch] if(source.page.w == 5.0f){texel=mote_image5.SampleLevel(_mote_image5_sampler,at,level);"
"}[branch] if(source.page.w == 6.0f){texel=mote_image6.SampleLevel(_mote_image6_sampler,at,level);"
"}[branch] if(source.page.w == 7.0f){texel=mote_image7.SampleLevel(_mote_image7_sampler,at,level);"
"}return texel;}\n",
"float4 mote_read_host(mote_source source,float2 at,float2 dx,float2 dy){float4 texel=1.0f.xxxx;"
"[branch] if(source.page.w == 0.0f){texel=mote_image0.SampleGrad(_mote_image0_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 1.0f){texel=mote_image1.SampleGrad(_mote_image1_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 2.0f){texel=mote_image2.SampleGrad(_mote_image2_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 3.0f){texel=mote_image3.SampleGrad(_mote_image3_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 4.0f){texel=mote_image4.SampleGrad(_mote_image4_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 5.0f){texel=mote_image5.SampleGrad(_mote_image5_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 6.0f){texel=mote_image6.SampleGrad(_mote_image6_sampler,at,dx,dy);"
"}[branch] if(source.page.w == 7.0f){texel=mote_image7.SampleGrad(_mote_image7_sampler,at,dx,dy);"
"}return texel;}\n",
"void mote_erode(float height,float amount,float2 softness_and_edge,bool is_cutoff,"
"inout mote_shaded shaded){float softness=softness_and_edge.x;float edge_width=softness_and_edge.y;"
"float above=(height + edge_width)-(amount*((1.0f + softness)+ edge_width));float _0=0.0f;"
"if(amount >= 1.0f){_0=0.0f;}else{_0=clamp(1.0f +(above / max(softness,1e-06f)),0.0f,1.0f);"
"}shaded.opacity *= _0;if(is_cutoff &&(above > 0.0f)){shaded.opacity *= 1000000.0f;"
"}if(edge_width <= 0.0f){return;}shaded.edge=mote_shading_texel(31);float _1=0.0f;if(is_cutoff){"
"_1=step(above,edge_width);}else{_1=clamp(1.0f -(above / edge_width),0.0f,1.0f);}shaded.edge.w *= _1;}\n",
"float4 mote_find_color(){float2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1e-30f),0.0f,1.0f);}float2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"float4 tint=mote_lit_tint(depth);float4 particle=0.0f.xxxx;float2 param=0.0f.xx;mote_shaded param_1={"
"0.0f,0.0f.xxxx,0.0f.xxx,0.0f.xxx,0.0f.xxx,0.0f.xxx,0.0f.xx};float4 _0=mote_apply_shading(quad,gap,param,"
"param_1);uv=param;mote_shaded shaded=param_1;float4 texel=_0;particle=mote_particle;MoteFragment _1={"
"texel,tint,uv,quad,mote_position,depth,gap,mote_view.time,particle.x,mote_extra.y,particle.z,"
"particle.y};MoteFragment param_2=_1;float4 color=shade(param_2);color=mote_finish_shading(color,shown,"
"shaded);float _2=color.w;float4 _3=color;float3 _4=_3.xyz +(mote_view.fog_color*((1.0f - shown)* _2));"
"color.x=_4.x;color.y=_4.y;color.z=_4.z;if(mote_next.w > 0.0f){color *= clamp(gap / mote_next.w,0.0f,"
"1.0f);}float _5=0.0f;if(true){_5=color.w;}else{_5=1.0f;}float4 _6=color;"
"float3 _7=_6.xyz +(shaded.glow*((tint.w*shown)* _5));color.x=_7.x;color.y=_7.y;color.z=_7.z;"
"float _8=0.0f;if((mote_flags & 1)!= 0){_8=0.0f;}else{_8=color.w;}return float4(color.xyz,_8);}\n",
"Texture2D<float4> mote_image0 : MOTE_REGISTER(t1,space2);"
"SamplerState _mote_image0_sampler : MOTE_REGISTER(s1,space2);"
"Texture2D<float4> mote_image1 : MOTE_REGISTER(t2,space2);"
"SamplerState _mote_image1_sampler : MOTE_REGISTER(s2,space2);"
"Texture2D<float4> mote_image2 : MOTE_REGISTER(t3,space2);"
"SamplerState _mote_image2_sampler : MOTE_REGISTER(s3,space2);"
"Texture2D<float4> mote_image3 : MOTE_REGISTER(t4,space2);"
"SamplerState _mote_image3_sampler : MOTE_REGISTER(s4,space2);"
"Texture2D<float4> mote_scene_depth : MOTE_REGISTER(t0,space2);"
"SamplerState _mote_scene_depth_sampler : MOTE_REGISTER(s0,space2);"
"Texture2D<uint4> mote_shadings : MOTE_REGISTER(t6,space2);"
"Texture2D<float4> mote_scene_color : MOTE_REGISTER(t5,space2);"
"SamplerState _mote_scene_color_sampler : MOTE_REGISTER(s5,space2);\n",
"float4 mote_apply_shading(float2 quad,float gap,inout float2 uv,inout mote_shaded shaded){float _0=0.0f;"
"if((mote_flags & 131072)!= 0){_0=mote_extra.z;}else{_0=quad.y;}float2 at=float2(quad.x,_0);"
"float2 quad_dx=ddx(quad);float2 quad_dy=ddy(quad);float2 dx=ddx(at);float2 dy=ddy(at);"
"shaded=mote_constant0;float4 head=0.0f.xxxx;float4 curves=0.0f.xxxx;float height=0.0f;"
"if((mote_flags & 65536)!= 0){head=mote_shading_texel(30);curves=mote_curve_at(39,mote_extra.y);"
"float4 transform=mote_layer_transform(0,curves.x);if((int(head.x)& 512)!= 0){"
"float4 animated=mote_curve_at(105,mote_extra.y);transform=float4(transform.xy*animated.xy,"
"transform.zw + animated.zw);}at=(at*transform.xy)+ transform.zw;dx *= transform.xy;dy *= transform.xy;"
"int _1=int(head.x)& 30;int _2=0;int _3=0;[loop] for(int left=_1;left != 0;left &=(left - 1)){"
"if((left & 2)!= 0){_2=1;}else{if((left & 4)!= 0){_3=2;}else{_3=((left & 8)!= 0)? 3 : 4;}_2=_3;"
"}int layer=_2;float4 value=mote_read_layer(layer,quad,quad_dx,quad_dy,curves.x);if(layer == 1){"
"at +=(((value.xy*2.0f)- value.w.xx)* curves.y);}if(layer == 2){shaded.opacity=value.x;}if(layer == 3){"
"height=value.x;}if(layer == 4){float4 param=value;mote_shaded param_1=shaded;mote_add_overlay(param,"
"param_1);shaded=param_1;}}}if((mote_flags & 851968)!= 0){at=mote_wrap(at,mote_flags);"
"}uv=mote_cell.xy +(mote_cell.zw*at);float4 texel=mote_texel_in(uv,mote_cell.xy +(mote_cell.zw*0.5f),"
"dx*mote_cell.zw,dy*mote_cell.zw);int features=int(head.x);if((features & 128)!= 0){"
"mote_shaded param_2=shaded;mote_add_rim(param_2);shaded=param_2;}if((features & 8)== 0){height=texel.w;"
"}bool is_cutoff=(features & 256)!= 0;if(is_cutoff){height *=(mote_tint.w*shaded.opacity);"
"}if((features & 32)!= 0){mote_shaded param_3=shaded;mote_erode(height,curves.z,head.yz,is_cutoff,"
"param_3);shaded=param_3;}if(head.w > 0.0f){"
"shaded.glow=mote_shading_texel(38).xyz*max(1.0f -(abs(gap)/ head.w),0.0f);}float red=texel.x;"
"float2 axes=sign(mote_cell.zw)* float2(1.0f,((mote_flags & 2048)!= 0)? 1.0f :(-1.0f));"
"shaded.displacement=((((texel.xy*2.0f)/ max(texel.w,1e-06f).xx)- 1.0f.xx)* axes)* curves.w;"
"texel=texel.w.xxxx;if((features & 64)!= 0){float4 ramp=mote_curve_at(72,red);float3 _4=0.0f.xxx;"
"if((int(mote_view.flags)& 4)!= 0){_4=mote_from_srgb(ramp.xyz);}else{_4=ramp.xyz;}texel=float4(_4,"
"1.0f)*(ramp.w*texel.w);}return texel;}\n",
"float4 mote_find_viewport(float4 clip){float2 size=float2(mote_view.viewport_width,"
"mote_view.viewport_height);float2 ndc=clip.xy / clip.w.xx;float2 directions=sign(float2(ddx(ndc.x),"
"ddy(ndc.y)));"
"float2 first=floor((gl_FragCoord.xy -((0.5f.xx +((ndc*0.5f)* directions))* size))+ 0.5f.xx);"
"uint _0_dummy_parameter;return clamp(float4(first,(first + size)- 1.0f.xx),0.0f.xxxx,"
"float2(int2(spvTextureSize(mote_scene_color,uint(0),_0_dummy_parameter))- int2(1,1)).xyxy);}\n",
"bool mote_is_in_front(int2 pixel,float depth){if(!((int(mote_view.flags)& 16)!= 0)){return false;"
"}float scene=mote_scene_depth.Load(int3(pixel,0)).x;if((int(mote_view.flags)& 64)!= 0){"
"return scene < depth;}bool _0=false;if((int(mote_view.flags)& 2)!= 0){_0=scene > gl_FragCoord.z;}else{"
"_0=scene < gl_FragCoord.z;}return _0;}\n",
"float3 mote_read_scene(float2 at,float4 viewport,float depth){float2 first=floor(at - 0.5f.xx);"
"float2 past=(at - 0.5f.xx)- first;float3 sum=0.0f.xxx;for(int i=0;i < 4;i++){"
"float2 corner=float2(float(i & 1),float(i >> 1));float2 weights=lerp(1.0f.xx - past,past,corner);"
"int2 pixel=int2(clamp(first + corner,viewport.xy,viewport.zw));if(mote_is_in_front(pixel,depth)){"
"pixel=int2(gl_FragCoord.xy);}sum +=(mote_scene_color.Load(int3(pixel,0)).xyz*(weights.x*weights.y));"
"}return sum;}\n",
"float4 mote_refract(float4 color,float2 quad,float2 displacement,float depth){float2 dx=ddx(quad);"
"float2 dy=ddy(quad);float2x2 axes=float2x2(float2(mote_normalize(float3(dy.y,-dx.y,0.0f)).xy),"
"float2(mote_normalize(float3(-dy.x,dx.x,0.0f)).xy))* sign((dx.x*dy.y)-(dx.y*dy.x));"
"float4 clip=mul(float4(mote_position,1.0f),mote_view.view_projection);"
"float2 pixel_size=float2(length(mote_view.pixel_right),length(mote_view.pixel_up))* clip.w;"
"float2 shift=(mul(displacement,axes)* color.w)/ pixel_size;"
"float3 scene=mote_read_scene(gl_FragCoord.xy - shift,mote_find_viewport(clip),depth);"
"float coverage=min(color.w / 0.125f,1.0f);return float4(scene*((color.xyz + coverage.xxx)- color.w.xxx),"
"coverage);}\n",
"float4 mote_find_color(){float2 quad=mote_image.xy;if((mote_flags & 32)!= 0){"
"quad.x=clamp(quad.x / max(mote_image.z,1e-30f),0.0f,1.0f);}float2 uv=mote_cell.xy +(mote_cell.zw*quad);"
"float depth=mote_depth_of(mote_position);float gap=mote_gap(depth);float shown=mote_extra.x;"
"float4 tint=mote_lit_tint(depth);float4 particle=0.0f.xxxx;float2 param=0.0f.xx;mote_shaded param_1={"
"0.0f,0.0f.xxxx,0.0f.xxx,0.0f.xxx,0.0f.xxx,0.0f.xxx,0.0f.xx};float4 _0=mote_apply_shading(quad,gap,param,"
"param_1);uv=param;mote_shaded shaded=param_1;float4 texel=_0;particle=mote_particle;MoteFragment _1={"
"texel,tint,uv,quad,mote_position,depth,gap,mote_view.time,particle.x,mote_extra.y,particle.z,"
"particle.y};MoteFragment param_2=_1;float4 color=shade(param_2);color=mote_finish_shading(color,shown,"
"shaded);float _2=color.w;float4 _3=color;float3 _4=_3.xyz +(mote_view.fog_color*((1.0f - shown)* _2));"
"color.x=_4.x;color.y=_4.y;color.z=_4.z;if(mote_next.w > 0.0f){color *= clamp(gap / mote_next.w,0.0f,"
"1.0f);}color=mote_refract(color,quad,shaded.displacement,depth);float _5=0.0f;if(false){_5=color.w;"
"}else{_5=1.0f;}float4 _6=color;float3 _7=_6.xyz +(shaded.glow*((tint.w*shown)* _5));color.x=_7.x;"
"color.y=_7.y;color.z=_7.z;float _8=0.0f;if((mote_flags & 1)!= 0){_8=0.0f;}else{_8=color.w;"
"}return float4(color.xyz,_8);}\n",
"static float4 gl_Position;static int gl_VertexIndex;static float4 in_position_size;"
"static float4 in_color;static uint2 in_pose;static float3 in_right;static float3 in_up;"
"static float4 in_uv;static float3 in_tail_right;static float4 in_tail_color;static int mote_flags;"
"static float4 in_details;static uint2 in_lives_seed;static float4 mote_cell;static float4 mote_extra;"
"static float4 mote_next;static float4 mote_contour;static float3 mote_lookup;"
"static float4 mote_particle;static float4 mote_normal;static float4 mote_tint;"
"static float3 mote_position;static float3 mote_grid;static float4 mote_rect;static float4 mote_page;"
"static float3 mote_image;static uint in_style;\n",
"static mote_packed_style style={0.0f.xxx,0.0f,0.0f.xx,0.0f,0.0f,0.0f.xx,0.0f.xx,0.0f,0.0f,0.0f,0.0f,"
"0.0f.xx,0.0f,0.0f,0.0f,0.0f,0.0f.xx,0.0f.xxxx,0.0f.xx,0.0f,0.0f,0.0f.xx,0.0f.xx,0.0f.xx,0.0f.xx};"
"static Record record={0.0f.xxx,0.0f,0.0f.xxxx,uint2(0u,0u),0.0f.xxx,0.0f.xxx,0.0f.xxxx,0.0f.xxx,"
"0.0f.xxxx,0.0f.xxxx,0.0f.xx,0u};\n",
"uint4 table_words(uint number){return mote_table.Load(int3(int2(int(number % 1024u),"
"int(number / 1024u)),0));}\n",
"float3 morphed(uint vertex,float morph,out float4 color){uint first=vertex*3u;"
"uint4 start=table_words(first);uint4 end=table_words(first + 1u);uint4 shifts=uint4(0u,8u,16u,24u);"
"color=lerp(float4((start.w.xxxx >> shifts)& uint4(255u,255u,255u,255u)),"
"float4((end.w.xxxx >> shifts)& uint4(255u,255u,255u,255u)),morph.xxxx)/ 255.0f.xxxx;"
"return lerp(asfloat(start.xyz),asfloat(end.xyz),morph.xxx);}\n",
"float3 vertex_light(float3 normal){float lit=style.lit;bool _0=false;if(!true){_0=mote_lookup.z > 0.0f;"
"}else{_0=true;}bool per_pixel=_0;mote_normal=float4(normal,per_pixel ? lit : 0.0f);lit -= mote_normal.w;"
"if(lit <= 0.0f){return 1.0f.xxx;}float3 _1=0.0f.xxx;if((mote_flags & 32)!= 0){_1=-mote_view.forward;"
"}else{_1=normal;}return lerp(1.0f.xxx,mote_distant_light(_1),lit.xxx);}\n",
"bool place_vertex(){if((mote_flags & 256)!= 0){return false;"
"}int triangles=int(mote_draw.triangle_count);int _triangle=gl_VertexIndex / 3;"
"int corner=gl_VertexIndex % 3;bool second_pass=_triangle >= triangles;"
"uint3 _indices=table_words(uint((int(mote_draw.first_triangle)+ _triangle)-(second_pass ? triangles : 0))).xyz;"
"float morph=(float(record.pose.x & 65535u)/ 65535.0f)* mote_draw.morph_count;"
"float morph_step=min(floor(morph),mote_draw.morph_count - 1.0f);morph -= morph_step;"
"_indices +=(uint(morph_step)*((uint(mote_draw.first_triangle)/ 3u)/ uint(mote_draw.morph_count))).xxx;"
"float4 param=0.0f.xxxx;float3 _0=morphed(_indices.x,morph,param);float4 color_a=param;float3 a=_0;"
"float4 param_1=0.0f.xxxx;float3 _1=morphed(_indices.y,morph,param_1);float4 color_b=param_1;float3 b=_1;"
"float4 param_2=0.0f.xxxx;float3 _2=morphed(_indices.z,morph,param_2);float4 color_c=param_2;float3 c=_2;"
"float3x3 model=float3x3(float3(record.right),float3(record.up),float3(record.tail_right));"
"float radius=sqrt((dot(model[0],model[0])+ dot(model[1],model[1]))+ dot(model[2],model[2]));"
"float3x3 unit=model*(1.0f / max(radius,1e-30f));float3x3 to_normal=float3x3(float3(cross(unit[1],"
"unit[2])),float3(cross(unit[2],unit[0])),float3(cross(unit[0],unit[1])));if(dot(unit[0],"
"to_normal[0])< 0.0f){to_normal=float3x3(-to_normal[0],-to_normal[1],-to_normal[2]);"
"}bool outside=dot(mul(cross(b - a,c - a),to_normal),mote_toward_eye(record.position + mul(a,"
"model)))>= 0.0f;int _3=0;if(second_pass){_3=2;}else{_3=int(mote_draw.sides);}int sides=_3;"
"bool _4=sides != 1;bool _5=false;if(_4){_5=outside !=(sides == 2);}else{_5=_4;}if(_5){return false;"
"}uint _6=0u;if(corner == 0){_6=_indices.x;}else{uint _7=0u;if(corner == 1){_7=_indices.y;}else{"
"_7=_indices.z;}_6=_7;}uint4 rest=table_words((_6*3u)+ 2u);"
"float3 normal=mote_normalize(mul((float3(float(rest.x & 65535u),float(rest.x >> uint(16)),"
"float(rest.y))/ 32767.0f.xxx)- 1.0f.xxx,to_normal));float4 _8=0.0f.xxxx;if(corner == 0){_8=color_a;"
"}else{bool4 _9=(corner == 1).xxxx;_8=float4(_9.x ? color_b.x : color_c.x,_9.y ? color_b.y : color_c.y,"
"_9.z ? color_b.z : color_c.z,_9.w ? color_b.w : color_c.w);}float4 color=record.color*_8;"
"mote_image=float3(asfloat(rest.zw),1.0f);float4 _10=find_cell(record.pose.x >> uint(16));"
"float3 _11=record.position;pass_particle(_10,false,_11,radius*mote_draw.mesh_radius);"
"float3 _12=record.position;float3 _13=0.0f.xxx;if(corner == 0){_13=a;}else{bool3 _14=(corner == 1).xxx;"
"_13=float3(_14.x ? b.x : c.x,_14.y ? b.y : c.y,_14.z ? b.z : c.z);}float3 _15=0.0f.xxx;if(outside){"
"_15=normal;}else{_15=-normal;}float4 _16=shade_vertex(_12,mul(_13,model),_15,color);gl_Position=_16;"
"return true;}\n",
"SPIRV_Cross_Output main(SPIRV_Cross_Input stage_input){gl_VertexIndex=int(stage_input.gl_VertexIndex);"
"in_position_size=stage_input.in_position_size;in_color=stage_input.in_color;in_pose=stage_input.in_pose;"
"in_right=stage_input.in_right;in_up=stage_input.in_up;in_uv=stage_input.in_uv;"
"in_tail_right=stage_input.in_tail_right;in_tail_color=stage_input.in_tail_color;"
"in_details=stage_input.in_details;in_lives_seed=stage_input.in_lives_seed;in_style=stage_input.in_style;"
"vert_main();SPIRV_Cross_Output stage_output;stage_output.gl_Position=gl_Position;"
"stage_output.mote_flags=mote_flags;stage_output.mote_cell=mote_cell;stage_output.mote_extra=mote_extra;"
"stage_output.mote_next=mote_next;stage_output.mote_contour=mote_contour;"
"stage_output.mote_lookup=mote_lookup;stage_output.mote_particle=mote_particle;"
"stage_output.mote_normal=mote_normal;stage_output.mote_tint=mote_tint;"
"stage_output.mote_position=mote_position;stage_output.mote_grid=mote_grid;"
"stage_output.mote_rect=mote_rect;stage_output.mote_page=mote_page;stage_output.mote_image=mote_image;"
"return stage_output;}\n",
"float4 mote_lit_tint(float depth){float4 tint=mote_tint;if(mote_normal.w > 0.0f){float3 _0=0.0f.xxx;"
"if(true){_0=mote_normalize(mote_normal.xyz);}else{_0=mote_normal.xyz;}float3 normal=_0;"
"if((mote_flags & 32)!= 0){normal=-mote_view.forward;"
"}float3 unbiased=mote_position +(mote_ray(depth)* mote_extra.w);float4 _1=tint;"
"float3 _2=_1.xyz*lerp(1.0f.xxx,mote_light_at(unbiased,normal,int(mote_lookup.z)),mote_normal.w.xxx);"
"tint.x=_2.x;tint.y=_2.y;tint.z=_2.z;}return tint;}\n",
"float4 mote_texel_in(float2 at,float2 inside,float2 dx,float2 dy){mote_source source=mote_own_source();"
"bool _0=false;if(false){_0=mote_contour.x > 0.0f;}else{_0=false;}bool is_distance=_0;"
"float sharpen=is_distance ? 0.25f : 1.0f;float4 texel=0.0f.xxxx;bool by_level=true;if(by_level){"
"texel=0.0f.xxxx;int frames=(mote_next.z > 0.0f)? 2 : 1;float _1=0.0f;[loop] for(int i=0;i < frames;i++){"
"float2 shift=mote_next.xy*float(i);float4 frame=mote_sample_levels(source,at + shift,inside + shift,"
"dx*sharpen,dy*sharpen);if(i == 0){_1=1.0f - mote_next.z;}else{_1=mote_next.z;"
"}texel +=(mote_premultiplied(frame)* _1);}}if(is_distance){texel=mote_coverage(texel.w,dx,dy).xxxx;"
"}return texel;}\n",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

enum { HLSL_STAGES = 50, HLSL_MAX_PIECES = 63 };

/* The pieces of each distinct stage, and then -1. */
static const short hlsl_stages[HLSL_STAGES][HLSL_MAX_PIECES + 1] = {
{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,-1},
{2,3,1,4,23,24,25,26,27,28,29,30,31,32,33,34,-1},
{1,4,0,2,3,5,7,6,8,35,10,36,12,13,37,38,15,16,17,18,19,20,21,39,-1},
{40,2,3,1,4,23,24,25,41,42,28,43,44,45,46,47,48,49,29,50,31,32,33,51,-1},
{40,2,3,1,4,23,24,52,41,42,28,43,44,45,46,53,48,49,29,50,31,32,33,51,-1},
{1,4,0,2,3,5,7,6,8,35,10,36,12,13,54,38,15,16,17,18,19,20,21,39,-1},
{40,2,3,1,4,23,24,55,41,42,28,43,56,29,44,45,46,57,48,49,58,31,32,33,51,-1},
{2,3,0,1,4,5,6,7,8,59,10,60,12,13,61,62,16,17,18,19,63,64,65,66,67,68,69,70,71,72,73,21,74,-1},
{40,75,2,3,1,4,23,24,76,77,78,28,79,66,80,81,82,83,84,68,85,86,87,45,88,89,90,91,92,93,31,94,95,33,96,-1},
{2,3,1,4,0,5,6,7,8,97,10,98,12,13,37,38,62,16,17,18,19,63,64,65,66,67,68,69,70,71,72,73,21,99,-1},
{40,75,2,3,1,4,23,24,76,100,101,28,66,80,81,82,83,43,44,45,46,47,48,102,68,85,91,103,93,31,94,95,33,104,
 -1},
{40,75,2,3,1,4,23,24,105,100,101,28,66,80,81,82,83,43,44,45,46,53,48,102,68,85,91,103,93,31,94,95,33,104,
 -1},
{2,3,1,4,0,5,6,7,8,97,10,98,12,13,54,38,62,16,17,18,19,63,64,65,66,67,68,69,70,71,72,73,21,99,-1},
{40,75,2,3,1,4,23,24,106,100,101,28,79,66,80,81,82,83,43,56,68,85,107,87,45,46,57,48,108,91,109,93,31,94,
 95,33,104,-1},
{2,3,1,4,23,24,25,26,27,28,29,30,31,32,110,34,-1},
{40,75,2,3,1,4,23,24,76,77,78,28,79,66,80,81,82,83,84,68,85,86,87,45,88,89,90,91,92,93,31,94,95,110,96,-1},
{40,75,2,3,1,4,23,24,106,100,101,28,79,66,80,81,82,83,43,56,68,85,107,87,45,46,57,48,108,91,109,93,31,94,
 95,110,104,-1},
{2,3,0,1,4,5,6,7,8,111,10,112,12,13,14,62,113,64,63,114,115,116,117,16,17,18,19,65,66,118,68,119,71,72,
 120,21,121,-1},
{40,75,2,3,1,4,23,24,122,123,124,28,79,66,80,81,82,83,45,125,126,86,87,88,89,90,68,85,127,63,69,128,129,
 130,31,94,131,110,132,-1},
{2,3,0,1,4,133,5,6,7,134,8,135,136,137,12,138,139,61,140,141,142,63,143,64,144,16,17,18,19,65,66,145,68,
 69,70,71,72,146,21,147,-1},
{40,75,2,3,1,4,23,24,76,148,149,28,79,66,80,81,82,83,84,68,85,86,87,45,88,89,90,91,150,93,31,94,151,152,
 153,154,-1},
{2,3,0,1,4,133,5,6,7,134,8,155,136,156,12,138,139,14,140,141,142,63,143,64,114,115,113,157,158,116,117,16,
 17,18,19,65,66,118,68,119,71,72,159,21,160,-1},
{40,75,2,3,1,4,23,24,122,161,162,28,79,66,80,81,82,83,45,125,126,86,87,88,89,90,68,85,127,63,69,128,129,
 130,31,94,131,152,153,163,-1},
{2,3,0,1,4,164,5,6,7,165,8,166,167,11,168,139,14,169,170,171,172,140,173,174,175,176,177,178,179,63,180,
 181,182,183,184,185,186,187,188,189,190,191,192,193,17,194,66,195,16,18,19,20,21,196,-1},
{2,3,0,1,4,164,5,6,7,165,8,197,167,60,168,139,61,169,170,171,172,140,173,174,175,176,177,178,179,63,180,
 181,182,183,184,185,186,187,188,189,190,191,192,193,17,194,66,195,16,18,19,64,65,67,68,69,70,71,72,73,21,
 198,-1},
{40,75,2,3,1,4,23,24,76,77,78,28,79,66,80,81,82,83,84,68,85,86,87,45,88,89,90,91,150,93,31,94,95,33,96,-1},
{40,75,2,3,1,4,23,24,76,77,78,28,79,66,80,81,82,83,84,68,85,86,87,45,88,89,90,91,150,93,31,94,95,110,96,
 -1},
{2,3,1,4,0,5,6,7,8,199,10,200,12,13,37,38,62,16,17,18,19,63,64,65,66,201,202,68,69,203,71,204,73,21,205,
 -1},
{40,75,2,3,1,4,23,24,105,206,207,28,66,80,81,82,63,69,128,208,43,44,45,46,53,48,102,68,85,91,103,93,31,94,
 95,33,209,-1},
{2,3,1,4,0,5,6,7,8,199,10,200,12,13,54,38,62,16,17,18,19,63,64,65,66,201,202,68,69,203,71,204,73,21,205,
 -1},
{40,75,2,3,1,4,23,24,106,206,207,28,79,66,80,81,82,63,69,128,208,43,56,68,85,107,87,45,46,57,48,108,91,
 109,93,31,94,95,33,209,-1},
{2,3,0,1,4,5,6,7,8,210,10,211,12,13,61,62,16,17,18,19,63,64,65,66,201,202,68,69,203,71,204,73,21,212,-1},
{40,75,2,3,1,4,23,24,76,213,214,28,79,66,80,81,82,63,69,128,208,84,68,85,86,87,45,88,89,90,91,92,93,31,94,
 95,110,215,-1},
{40,75,2,3,1,4,23,24,106,206,207,28,79,66,80,81,82,63,69,128,208,43,56,68,85,107,87,45,46,57,48,108,91,
 109,93,31,94,95,110,209,-1},
{2,3,0,1,4,164,5,6,7,165,8,216,167,211,168,139,61,169,170,171,172,140,173,174,175,176,177,178,179,63,180,
 181,182,183,184,185,186,187,188,189,190,191,192,193,17,194,66,195,16,18,19,64,65,201,202,68,69,203,71,
 204,73,21,217,-1},
{40,75,2,3,1,4,23,24,76,213,214,28,79,66,80,81,82,63,69,128,208,84,68,85,86,87,45,88,89,90,91,150,93,31,
 94,95,33,215,-1},
{40,75,2,3,1,4,23,24,76,213,214,28,79,66,80,81,82,63,69,128,208,84,68,85,86,87,45,88,89,90,91,150,93,31,
 94,95,110,215,-1},
{2,3,0,1,4,133,5,6,7,134,8,218,136,219,12,138,139,61,140,141,142,63,143,64,144,16,17,18,19,65,66,201,220,
 68,69,203,71,204,146,21,221,-1},
{40,75,2,3,1,4,23,24,76,222,223,28,79,66,80,81,82,63,69,128,208,84,68,85,86,87,45,88,89,90,91,150,93,31,
 94,151,152,153,224,-1},
{40,75,225,2,3,1,4,226,23,24,227,228,207,28,229,79,66,80,81,82,63,69,128,208,230,231,232,37,233,234,235,
 87,45,46,53,48,236,237,68,238,43,85,91,103,64,239,240,241,93,31,94,242,243,33,244,-1},
{2,3,1,4,0,5,6,7,8,199,10,200,12,13,245,38,62,16,17,18,19,63,64,65,66,201,202,68,69,203,71,204,73,21,205,
 -1},
{40,75,225,2,3,1,4,226,23,24,246,228,207,28,229,79,66,80,81,82,63,69,128,208,230,231,232,245,233,234,247,
 87,45,46,248,48,236,237,68,238,43,249,85,91,109,64,239,240,241,93,31,94,242,243,33,244,-1},
{40,75,225,2,3,1,4,226,23,24,227,228,207,28,229,79,66,80,81,82,63,69,128,208,230,231,232,37,233,234,235,
 87,45,46,53,48,236,237,68,238,43,85,91,103,64,239,250,241,93,31,94,242,251,110,244,-1},
{40,75,225,2,3,1,4,226,23,24,252,228,207,28,229,79,66,80,81,82,63,69,128,208,230,231,232,37,233,234,235,
 87,45,46,53,48,236,237,68,238,43,85,91,103,64,239,240,253,93,31,94,242,254,255,256,257,258,33,244,-1},
{2,3,1,4,0,5,6,7,8,259,10,200,260,139,37,38,62,261,262,64,63,16,201,202,66,68,69,263,71,204,264,21,265,-1},
{40,75,2,3,1,4,23,24,76,206,207,28,66,80,81,82,63,69,128,266,43,44,45,46,47,48,102,68,85,91,267,93,31,94,
 95,33,209,-1},
{40,75,2,3,1,4,23,24,76,206,207,28,66,80,81,82,63,69,128,266,43,44,45,46,47,48,102,68,85,91,267,93,31,94,
 95,110,209,-1},
{40,75,225,2,3,1,4,226,23,24,227,228,207,28,229,79,66,80,81,82,63,69,128,266,230,231,232,37,233,234,235,
 87,45,46,53,48,236,237,68,238,43,85,91,267,64,239,240,241,93,31,94,242,243,33,244,-1},
{40,75,225,2,3,1,4,226,23,24,227,228,207,28,229,79,66,80,81,82,63,69,128,266,230,231,232,37,233,234,235,
 87,45,46,53,48,236,237,68,238,43,85,91,267,64,239,250,241,93,31,94,242,251,110,244,-1},
{40,75,225,2,3,1,4,226,23,24,252,228,207,28,229,79,66,80,81,82,63,69,128,266,230,231,232,37,233,234,235,
 87,45,46,53,48,236,237,68,238,43,85,91,267,64,239,240,253,93,31,94,242,254,255,256,257,258,33,244,-1},
};

/* The vertex and the fragment stage of each mote_shader. */
static const unsigned char hlsl_programs[][2] = {
{0, 1}, /* simple */
{2, 3}, /* simple_page */
{2, 4}, /* simple_4 */
{5, 6}, /* simple_12 */
{7, 8}, /* full */
{9, 10}, /* full_page */
{9, 11}, /* full_4 */
{12, 13}, /* full_12 */
{0, 14}, /* simple_cutout */
{7, 15}, /* full_cutout */
{12, 16}, /* full_cutout_12 */
{17, 18}, /* impostor */
{19, 20}, /* field */
{21, 22}, /* field_impostor */
{23, 1}, /* swarm_simple */
{24, 25}, /* swarm_full */
{23, 14}, /* swarm_simple_cutout */
{24, 26}, /* swarm_full_cutout */
{27, 28}, /* lights_4 */
{29, 30}, /* lights_12 */
{31, 32}, /* lights_cutout */
{29, 33}, /* lights_cutout_12 */
{34, 35}, /* swarm_lights */
{34, 36}, /* swarm_lights_cutout */
{37, 38}, /* field_lights */
{27, 39}, /* shading_4 */
{40, 41}, /* shading_8 */
{27, 42}, /* shading_cutout */
{27, 43}, /* distort */
{44, 45}, /* mesh */
{44, 46}, /* mesh_cutout */
{44, 47}, /* mesh_shading */
{44, 48}, /* mesh_shading_cutout */
{44, 49}, /* mesh_distort */
};
